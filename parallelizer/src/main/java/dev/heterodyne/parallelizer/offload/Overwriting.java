package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.loop.Affine;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Assign;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the arrays that a row of statements fills before it reads them, which need not be sent to the device. */
final class Overwriting {
    private Overwriting() {}

    /**
     * The sizes whose product is the number of elements that are written before anything else is done with an array.
     * If that is all that the row uses, no old value matters. Empty if there is no such start.
     */
    static List<Expr> extents(List<Stmt> row, Variable array) {
        Predicate<Variable> changed = Stmts.changedBy(row);
        List<Loop> nest = new ArrayList<>();
        Stmt first = firstUse(row, array);
        while (first instanceof Loop loop
                && Stmts.evaluated(loop).stream().allMatch(bound -> isPlain(bound, changed))) {
            nest.add(loop);
            first = firstUse(loop.body(), array);
        }
        if (nest.isEmpty()
                || Stmts.hasJumps(row)
                || !(first instanceof Assign assign)
                || Stmts.read(List.of(assign)).contains(array)) {
            return List.of();
        }
        Ref target = assign.target();
        List<Loop> spreading = nest.stream()
                .dropWhile(loop -> !Exprs.mentions(target, loop.index()))
                .toList();
        if (spreading.isEmpty() || !isOneToOne(target, spreading, changed) || !usesOnly(spreading, target)) {
            return List.of();
        }
        // A loop outside those only has to run.
        return nest.stream()
                .map(loop -> spreading.stream().anyMatch(other -> other.index() == loop.index())
                        ? Exprs.trips(loop)
                        : Exprs.min(Exprs.trips(loop), Exprs.ONE))
                .filter(count -> !Exprs.isConstant(count, 1))
                .toList();
    }

    private static boolean isPlain(Expr value, Predicate<Variable> changed) {
        return Exprs.isInvariant(value, changed) && !Exprs.mayFault(value);
    }

    private static @Nullable Stmt firstUse(List<Stmt> block, Variable array) {
        return block.stream()
                .filter(statement -> Stmts.mentioned(List.of(statement)).contains(array))
                .findFirst()
                .orElse(null);
    }

    /** True of a[i][j], and of a[i * n + j] whenever the count of iterations is that of the elements. */
    private static boolean isOneToOne(Ref target, List<Loop> loops, Predicate<Variable> changed) {
        Set<Variable> indices = loops.stream().map(Loop::index).collect(Collectors.toSet());
        int placed = 0;
        for (Expr subscript : target.subscripts()) {
            List<Loop> movers = loops.stream()
                    .filter(loop -> Exprs.mentions(subscript, loop.index()))
                    .toList();
            int units = 0;
            for (Loop loop : movers) {
                Expr slope = Affine.of(subscript).slope(loop.index());
                if (slope == null || !Exprs.isInvariant(slope, changed)) {
                    return false;
                }
                units += Exprs.multiply(slope, loop.step()) instanceof Int stride && Math.abs(stride.value()) == 1
                        ? 1
                        : 0;
            }
            boolean flat = movers.size() == 2 && target.subscripts().size() == 1;
            if (!Exprs.isInvariant(subscript, variable -> changed.test(variable) && !indices.contains(variable))
                    || (!movers.isEmpty() && (units != 1 || (movers.size() > 1 && !flat)))) {
                return false;
            }
            placed += movers.size();
        }
        return placed == loops.size() && indices.stream().allMatch(index -> Exprs.mentions(target, index));
    }

    /** Whether a nest uses the array only in its innermost loop, and only as that element. */
    private static boolean usesOnly(List<Loop> nest, Ref target) {
        long inside = Stmts.refs(nest.getLast().body()).stream()
                .filter(target::equals)
                .count();
        return Stmts.refs(nest.getFirst().body()).stream()
                        .filter(ref -> ref.variable() == target.variable())
                        .count()
                == inside;
    }
}
