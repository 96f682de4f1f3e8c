package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** The integers whose values are known throughout an instance: constant dummies, and variables assigned just once. */
final class KnownValues {
    private final Map<Symbol, Long> values;

    KnownValues(Program program, Unit unit, Map<Symbol, Long> dummies) {
        values = new HashMap<>(dummies);
        Map<Symbol, Integer> writes = new HashMap<>();
        List<Stmt> all = Program.all(unit.body());
        all.stream()
                .flatMap(statement -> program.effects(unit, statement).accesses().stream())
                .filter(access -> !access.isRead())
                .forEach(access -> writes.merge(access.symbol(), 1, Integer::sum));
        values.keySet().removeAll(writes.keySet());
        for (Stmt statement : all) {
            if (statement instanceof Stmt.Assignment(Place _, Expr.Name(Symbol name), Expr value)
                    && name.type().isInteger()
                    && writes.getOrDefault(name, 0) == 1
                    && !name.isDummy()
                    && !name.isSaved()
                    && !program.storage(unit).slots().containsKey(name)) {
                of(value).ifPresent(constant -> values.put(name, constant));
            }
        }
    }

    OptionalLong of(Expr expression) {
        return evaluate(expression, values);
    }

    static OptionalLong evaluate(Expr expression, Map<Symbol, Long> values) {
        return Constants.integer(expression.rewrite(part -> {
            Long value = part instanceof Expr.Name(Symbol name) ? values.get(name) : null;
            return value == null ? part : Expr.of(value);
        }));
    }
}
