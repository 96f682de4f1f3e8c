package dev.heterodyne.parallelizer.spmd.choose;

import dev.heterodyne.parallelizer.fortran.flow.Access;
import dev.heterodyne.parallelizer.fortran.flow.Effects;
import dev.heterodyne.parallelizer.fortran.flow.Linear;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.plan.CommonArrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How much each two dimensions of a program's arrays would gain by lying along one axis: they share loop counters. */
final class Affinities {
    record Side(Symbol array, int dimension) {}

    /** Each loop around a statement makes it count this much more. */
    private static final double LOOP = 10;

    private record Visit(Unit unit, Map<Symbol, Symbol> actuals, int depth) {}

    private final Program program;
    private final CommonArrays commons;
    private final Set<Symbol> arrays;
    private final Set<Visit> visited = new HashSet<>();
    private final Map<Side, Double> use = new LinkedHashMap<>();
    private final Map<Side, Map<Side, Double>> bonds = new HashMap<>();

    /** @param arrays those that may be distributed */
    Affinities(Program program, CommonArrays commons, Set<Symbol> arrays) {
        this.program = program;
        this.commons = commons;
        this.arrays = arrays;
        visit(new Visit(program.main().orElseThrow(), Map.of(), 0));
    }

    private void visit(Visit visit) {
        if (visit.depth() < 12 && visited.add(visit)) {
            block(visit, visit.unit().body(), visit.depth(), new HashMap<>());
        }
    }

    /** @param followers for each counter in force, the sides that it has subscripted so far, with their weights */
    private void block(Visit visit, List<Stmt> block, int depth, Map<Symbol, Map<Side, Double>> followers) {
        for (Stmt statement : block) {
            Effects effects = program.effects(visit.unit(), statement);
            for (Access access : effects.accesses()) {
                Symbol array = actual(visit, access.symbol());
                if (array != null && access.reference() instanceof Expr.Element element) {
                    note(array, element, Math.pow(LOOP, depth) * (access.isRead() ? 1 : 2), followers);
                }
            }
            effects.calls().forEach(call -> call(visit, call, depth));
            if (statement instanceof Stmt.Do loop) {
                Map<Side, Double> sides = new LinkedHashMap<>();
                followers.put(loop.control().counter(), sides);
                block(visit, loop.body(), depth + 1, followers);
                followers.remove(loop.control().counter());
                sides.forEach((a, x) -> sides.forEach((b, y) ->
                        bonds.computeIfAbsent(a, _ -> new LinkedHashMap<>()).merge(b, Math.min(x, y), Double::sum)));
            } else {
                int inner = statement instanceof Stmt.If ? depth : depth + 1;
                statement.bodies().forEach(body -> block(visit, body, inner, followers));
            }
        }
    }

    private void note(Symbol array, Expr.Element element, double weight, Map<Symbol, Map<Side, Double>> followers) {
        for (int d = 0; d < array.rank(); d++) {
            Linear subscript = Linear.of(element.subscripts().get(d));
            Side side = new Side(array, d);
            followers.forEach((counter, sides) -> {
                if (subscript.coefficient(counter) != 0) {
                    use.merge(side, weight, Double::sum);
                }
                if (subscript.coefficient(counter) == 1) {
                    sides.merge(side, weight, Double::sum);
                }
            });
        }
    }

    private @Nullable Symbol actual(Visit visit, Symbol variable) {
        Symbol array = visit.actuals().getOrDefault(variable, commons.identity(variable));
        return arrays.contains(array) ? array : null;
    }

    private void call(Visit caller, Effects.Invocation call, int depth) {
        Unit callee = program.callee(call.procedure());
        if (callee == null) {
            return;
        }
        Map<Symbol, Symbol> actuals = new HashMap<>();
        List<Symbol> dummies = callee.signature().dummies();
        for (int i = 0; i < Math.min(dummies.size(), call.arguments().size()); i++) {
            Symbol variable = call.arguments().get(i).variable();
            Symbol array = variable == null ? null : actual(caller, variable);
            if (array != null && array.rank() == dummies.get(i).rank()) {
                actuals.put(dummies.get(i), array);
            }
        }
        visit(new Visit(callee, actuals, depth));
    }

    /** The array that loops use most, among some. */
    Optional<Symbol> busiest(Set<Symbol> among) {
        Map<Symbol, Double> totals = new LinkedHashMap<>();
        use.forEach((side, weight) -> totals.merge(side.array(), weight, Double::sum));
        totals.keySet().retainAll(among);
        return totals.entrySet().stream()
                .max(Comparator.comparingDouble(total -> total.getValue()
                        * Math.sqrt((double) total.getKey().elements().orElse(1))))
                .map(Map.Entry::getKey);
    }

    /** A dimension for as many of the arrays as are bound to the seed, the strongest bonds first. */
    Map<Symbol, Integer> align(Side seed, Predicate<Side> allowed) {
        Map<Symbol, Integer> chosen = new LinkedHashMap<>();
        Map<Side, Double> pull = new LinkedHashMap<>(Map.of(seed, 1.0));
        while (!pull.isEmpty()) {
            Side next = Collections.max(pull.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            chosen.put(next.array(), next.dimension());
            bonds.getOrDefault(next, Map.of()).forEach((side, weight) -> pull.merge(side, weight, Double::sum));
            pull.keySet().removeIf(side -> chosen.containsKey(side.array()) || !allowed.test(side));
        }
        return chosen;
    }
}
