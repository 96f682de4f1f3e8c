package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.c.Home;
import dev.heterodyne.parallelizer.c.PointerSwap;
import dev.heterodyne.parallelizer.c.Root;
import dev.heterodyne.parallelizer.c.SourceStatement;
import dev.heterodyne.parallelizer.c.Variables;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pairs of arrays whose pointers a region exchanges. */
final class Swaps {
    private final Map<Site, List<Variable>> pairs = new LinkedHashMap<>();

    Swaps(List<Stmt> row, Variables variables) {
        Set<Variable> used = Stmts.mentioned(Stmts.all(row).stream()
                .filter(statement -> of(statement) == null)
                .map(statement -> Stmts.mapBlocks(statement, _ -> List.of()))
                .toList());
        for (Stmt statement : Stmts.all(row)) {
            PointerSwap swap = of(statement);
            if (swap == null) {
                continue;
            }
            Function<Root, List<Variable>> behind = root -> used.stream()
                    .filter(variable -> !variable.isScalar()
                            && Objects.requireNonNull(variables.home(variable)).root() == root)
                    .toList();
            List<Variable> pair = Stream.concat(behind.apply(swap.one()).stream(), behind.apply(swap.other()).stream())
                    .toList();
            if (behind.apply(swap.one()).size() != 1
                    || pair.size() != 2
                    || !behind.apply(swap.spare()).isEmpty()
                    || pair.getFirst().dimensions().size()
                            != pair.getLast().dimensions().size()
                    || !pair.stream().allMatch(array -> isPlain(array, Objects.requireNonNull(variables.home(array))))
                    || pairs.values().stream().anyMatch(earlier -> !Collections.disjoint(earlier, pair))) {
                throw new Declined("line " + statement.site().line() + " swaps pointers that are not just two arrays");
            }
            pairs.put(statement.site(), pair);
        }
    }

    private static boolean isPlain(Variable array, Home home) {
        return home.layout() == Home.Layout.BLOCK
                && array.name().equals(home.root().name());
    }

    static @Nullable PointerSwap of(Stmt statement) {
        return statement.site().syntax() instanceof SourceStatement.Verbatim verbatim ? verbatim.swap() : null;
    }

    /** The two arrays that a statement exchanges, or none. */
    List<Variable> at(Stmt statement) {
        return pairs.getOrDefault(statement.site(), List.of());
    }

    /** What is done under one name of a pair may be done to either array. */
    List<Touch> mirrored(List<Touch> touches) {
        List<Touch> all = new ArrayList<>();
        for (Touch touch : touches) {
            List<Variable> pair = pairs.values().stream()
                    .filter(some -> some.contains(touch.array()))
                    .findFirst()
                    .orElse(List.of());
            if (pair.isEmpty()) {
                all.add(touch);
            }
            for (Variable array : pair) {
                UnaryOperator<List<Ref>> moved = refs -> refs.stream()
                        .map(ref -> new Ref(array, ref.subscripts()))
                        .toList();
                all.add(new Touch(
                        touch.around(),
                        array,
                        touch.writes(),
                        false,
                        moved.apply(touch.lows()),
                        moved.apply(touch.highs())));
            }
        }
        return all;
    }

    boolean has(Variable array) {
        return pairs.values().stream().anyMatch(pair -> pair.contains(array));
    }
}
