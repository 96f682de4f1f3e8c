package dev.heterodyne.parallelizer.fortran.flow;

import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one run of a block uses variables.
 *
 * @param exposed those that it may read before it assigns them; any array that it reads is one
 * @param defined the scalars that it assigns on every path
 */
public record Exposure(Set<Symbol> exposed, Set<Symbol> defined) {
    public static Exposure of(Program program, Unit unit, List<Stmt> block) {
        Walk walk = new Walk(program, unit, block);
        Set<Symbol> defined = walk.block(block, new HashSet<>());
        for (Set<Symbol> leaving : walk.jumps.values()) {
            defined = meet(defined, leaving);
        }
        return new Exposure(walk.exposed, defined == null ? Set.of() : defined);
    }

    /** Null stands for a place that cannot be reached. */
    private static @Nullable Set<Symbol> meet(@Nullable Set<Symbol> a, @Nullable Set<Symbol> b) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        Set<Symbol> both = new HashSet<>(a);
        both.retainAll(b);
        return both;
    }

    private static final class Walk {
        private static final int RETURN = -1;

        private final Program program;
        private final Unit unit;
        private final Set<Symbol> exposed = new LinkedHashSet<>();
        private final Map<Integer, Set<Symbol>> jumps = new HashMap<>();
        private final Set<Integer> jumpedBackTo = new HashSet<>();

        Walk(Program program, Unit unit, List<Stmt> block) {
            this.program = program;
            this.unit = unit;
            Set<Integer> seen = new HashSet<>();
            Stmt.walk(block, statement -> {
                if (statement instanceof Stmt.Label label) {
                    seen.add(label.label());
                }
                statement.targets().stream().filter(seen::contains).forEach(jumpedBackTo::add);
            });
        }

        @Nullable
        Set<Symbol> block(List<Stmt> block, Set<Symbol> before) {
            Set<Symbol> defined = new HashSet<>(before);
            for (Stmt statement : block) {
                if (statement instanceof Stmt.Label label) {
                    defined = meet(defined, jumps.remove(label.label()));
                    defined = jumpedBackTo.contains(label.label()) ? new HashSet<>() : defined;
                } else if (statement instanceof Stmt.Entry) {
                    defined = new HashSet<>();
                } else {
                    defined = statement(statement, defined == null ? new HashSet<>() : defined);
                }
            }
            return defined;
        }

        private @Nullable Set<Symbol> statement(Stmt statement, Set<Symbol> defined) {
            List<Access> accesses = program.effects(unit, statement).accesses();
            for (Access access : accesses) {
                if (access.isRead() && !defined.contains(access.symbol())) {
                    exposed.add(access.symbol());
                }
            }
            for (int label : statement instanceof Stmt.Return ? List.of(RETURN) : statement.targets()) {
                jumps.merge(label, new HashSet<>(defined), Exposure::meet);
            }
            accesses.stream().filter(Access::kills).forEach(access -> defined.add(access.symbol()));
            if (statement instanceof Stmt.If choice) {
                return meet(block(choice.then(), defined), block(choice.otherwise(), defined));
            }
            statement.bodies().forEach(body -> block(body, defined));
            return Program.fallsThrough(statement) ? defined : null;
        }
    }
}
