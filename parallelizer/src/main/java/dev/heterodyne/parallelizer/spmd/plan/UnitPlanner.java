package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.flow.Effects;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Directive;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.mapping.Axis;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import dev.heterodyne.parallelizer.spmd.mapping.Mapping;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Plans one instance of a unit: each statement becomes a region if it can, and is replicated if not. */
final class UnitPlanner {
    private final Planner planner;
    private final Program program;
    private final Unit unit;
    private final Planner.Key key;
    private final KnownValues values;
    private final CallPlanner calls;
    private final Mapping mapping;

    /** The distributed arrays, in the layouts that they have at the statement being planned. */
    private final Map<Symbol, Layout> layouts = new LinkedHashMap<>();

    private boolean onCopies;

    UnitPlanner(Planner planner, Planner.Key key) {
        this.planner = planner;
        this.program = planner.program();
        this.unit = key.unit();
        this.key = key;
        this.values = new KnownValues(program, unit, key.constants());
        this.calls = new CallPlanner(planner, unit, values);
        this.mapping = key.alone() ? Mapping.of(Map.of()) : planner.mappings().of(unit, key.inherited(), values::of);
    }

    Instance plan() {
        Map<Symbol, Layout> owned = owned();
        layouts.putAll(key.inherited());
        layouts.putAll(owned);
        // A directive that only describes how an array arrives is no reason to move it.
        mapping.declared()
                .forEach((array, layout) -> layouts.computeIfPresent(
                        array, (_, given) -> given.toString().equals(layout.toString()) ? given : layout));
        Stream.concat(Stream.of(mapping.declared()), mapping.before().values().stream())
                .flatMap(changes -> irregularAxes(changes).stream())
                .forEach(axis ->
                        requireWhole(Objects.requireNonNull(axis.vector()).values(), "it defines a distribution"));
        for (Symbol array : unit.symbols().values()) {
            for (Dimension dimension : array.dimensions()) {
                Stream.concat(Stream.of(dimension.lower()), Stream.ofNullable(dimension.upper()))
                        .forEach(bound -> requireWhole(bound, "it gives " + array + " its bounds"));
            }
        }
        return new Instance(unit, key.inherited(), owned, block(unit.body()));
    }

    private void requireWhole(Expr expression, String cause) {
        expression.walk(part -> {
            Symbol array = part.variable();
            if (array != null && layouts.containsKey(array)) {
                throw planner.replicate(array, cause);
            }
        });
    }

    private Map<Symbol, Layout> owned() {
        Map<Symbol, Layout> owned = new LinkedHashMap<>();
        Stream.concat(Stream.of(mapping.declared()), mapping.before().values().stream())
                .flatMap(changes -> changes.entrySet().stream())
                .filter(change -> !change.getValue().axes().isEmpty())
                .sorted(Comparator.comparing(change -> change.getKey().name()))
                .forEach(change -> {
                    Symbol array = change.getKey();
                    if (!array.isDummy()
                            && planner.commons().slot(array) == null
                            && planner.mayDistribute(unit, array)) {
                        owned.putIfAbsent(
                                array,
                                mapping.declared()
                                        .getOrDefault(array, change.getValue().whole()));
                    }
                });
        if (unit.kind() == Unit.Kind.PROGRAM) {
            planner.commonLayouts()
                    .forEach((array, layout) -> owned.put(planner.commons().in(unit, array), layout));
        }
        return owned;
    }

    private List<Axis> irregularAxes(Map<Symbol, Layout> changes) {
        return changes.entrySet().stream()
                .filter(change -> layouts.containsKey(change.getKey()))
                .flatMap(change -> change.getValue().axes().stream())
                .filter(axis -> axis.vector() != null)
                .distinct()
                .toList();
    }

    private List<Step> block(List<Stmt> statements) {
        List<Step> steps = new ArrayList<>();
        for (Stmt statement : statements) {
            Map<Symbol, Layout> changes = mapping.before().getOrDefault(statement, Map.of());
            changes.forEach(layouts::replace);
            if (statement instanceof Stmt.Remap remap) {
                boolean defines = remap.mapping() instanceof Directive.Distribute;
                steps.add(new Step.Define(statement, defines ? irregularAxes(changes) : List.of()));
            } else {
                steps.add(step(statement));
            }
            mapping.after().getOrDefault(statement, Map.of()).forEach(layouts::replace);
        }
        return steps;
    }

    private Step step(Stmt statement) {
        if (statement instanceof Stmt.Forall) {
            return onCopies(statement);
        }
        boolean loop = statement instanceof Stmt.Do || statement instanceof Stmt.DoWhile;
        boolean steady = !loop || !mapping.changesWithin(statement);
        boolean divisible =
                statement instanceof Stmt.Do || statement instanceof Stmt.Assignment || statement instanceof Stmt.Call;
        if (divisible && steady && !key.alone() && !onCopies) {
            Region region = new RegionPlanner(planner, unit, statement, layouts, values, calls).plan();
            if (region != null) {
                return region;
            }
        }
        Step.Replicated stepwise = replicated(statement);
        return loop && steady && isBetterOnCopies(stepwise) ? onCopies(statement) : stepwise;
    }

    private Step.Replicated replicated(Stmt statement) {
        Effects effects = program.effects(unit, statement);
        Set<Symbol> direct = calls.passedWhole(effects, layouts);
        Map<Symbol, Layout> used = new LinkedHashMap<>();
        Map<Effects.Invocation, Instance> callees = calls.plan(statement, layouts, direct, key.alone(), used);
        List<Step.Copy> copies = new Copies(planner, unit, statement, layouts).ofOwn(direct);
        copies.forEach(copy -> used.put(copy.array(), Objects.requireNonNull(layouts.get(copy.array()))));
        List<List<Step>> bodies = statement.bodies().stream().map(this::block).toList();
        return new Step.Replicated(statement, used, copies, false, callees, bodies);
    }

    /** A loop that divides no work would only exchange its elements one by one. */
    private boolean isBetterOnCopies(Step.Replicated loop) {
        List<Step> steps = Step.all(List.of(loop)).toList();
        Set<Symbol> written = program.written(unit, loop.statement());
        return steps.stream().anyMatch(step -> !step.layouts().isEmpty())
                && steps.stream()
                        .noneMatch(step -> (step instanceof Region region && region.dividesLoop())
                                || step.callees().values().stream()
                                        .anyMatch(callee -> !callee.inherited().isEmpty()))
                && !(Program.escapes(loop.statement())
                        && layouts.keySet().stream().anyMatch(written::contains));
    }

    private Step onCopies(Stmt loop) {
        List<Step.Copy> copies = new Copies(planner, unit, loop, layouts).ofAll();
        Map<Symbol, Layout> used = new LinkedHashMap<>();
        copies.forEach(copy -> used.put(copy.array(), Objects.requireNonNull(layouts.get(copy.array()))));
        Map<Symbol, Layout> distributed = new LinkedHashMap<>(layouts);
        layouts.keySet().removeAll(used.keySet());
        boolean outer = onCopies;
        onCopies = true;
        Step.Replicated inner = replicated(loop);
        onCopies = outer;
        layouts.clear();
        layouts.putAll(distributed);
        return new Step.Replicated(loop, used, copies, true, inner.callees(), inner.bodies());
    }
}
