package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.flow.Summary;
import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.mapping.Axis;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import dev.heterodyne.parallelizer.spmd.mapping.Mapping;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Plans a program, following its calls from the main program. */
public final class Planner {
    /**
     * @param constants the values of the dummies that give arrays their bounds
     * @param alone whether one node may call it without the others
     */
    record Key(Unit unit, Map<Symbol, Layout> inherited, Map<Symbol, Long> constants, boolean alone) {}

    /** Planning starts again when it has learnt that an array or a unit must be left as it is. */
    private static final class Retry extends RuntimeException {
        Retry() {
            super(null, null, false, false);
        }
    }

    private final Program program;
    private final CommonArrays commons;
    private final Mapping.Source mappings;
    private final Options options;
    private final Map<Symbol, String> replicated = new LinkedHashMap<>();
    private final Set<Unit> undivided = new HashSet<>();
    private final Map<Key, Instance> instances = new HashMap<>();
    private final Set<Unit> active = new HashSet<>();
    private final Set<Instance> passed = new LinkedHashSet<>();
    private final Map<Symbol, Layout> commonLayouts = new LinkedHashMap<>();
    private final List<Axis> axes = new ArrayList<>();
    private final Map<Place, String> remarks = new HashMap<>();

    private Planner(Program program, CommonArrays commons, Mapping.Source mappings, Options options) {
        this.program = program;
        this.commons = commons;
        this.mappings = mappings;
        this.options = options;
    }

    /** The program must have a main program, and no array assignments or FORALLs. */
    public static Plan plan(Program program, CommonArrays commons, Mapping.Source mappings, Options options) {
        Planner planner = new Planner(program, commons, mappings, options);
        Optional<Plan> plan;
        do {
            plan = planner.attempt();
        } while (plan.isEmpty());
        return plan.get();
    }

    private Optional<Plan> attempt() {
        Stream.of(instances, commonLayouts, remarks).forEach(Map::clear);
        Stream.<Collection<?>>of(active, passed, axes).forEach(Collection::clear);
        try {
            Unit main = program.main().orElseThrow();
            Stream.concat(Stream.of(main), program.units().stream()).distinct().forEach(this::findCommonLayouts);
            Instance root = instance(new Key(main, Map.of(), Map.of(), false), main.place());
            Set<Instance> reached = new LinkedHashSet<>();
            passed.forEach(instance -> reached.addAll(instance.reached()));
            reached.addAll(root.reached());
            Set<Unit> seen = new HashSet<>();
            for (Instance instance : reached) {
                // Two copies of a unit would each have their own saved variables.
                if (!seen.add(instance.unit())
                        && summary(instance.unit()).stateful()
                        && undivided.add(instance.unit())) {
                    throw new Retry();
                }
            }
            return Optional.of(
                    new Plan(program, root, List.copyOf(reached), passed, commons, axes, replicated, remarks));
        } catch (Retry _) {
            return Optional.empty();
        }
    }

    private void findCommonLayouts(Unit unit) {
        Mapping mapping = mappings.of(unit, Map.of(), Constants::integer);
        Map<Symbol, Layout> layouts = new LinkedHashMap<>(mapping.declared());
        mapping.before()
                .values()
                .forEach(changes -> changes.forEach((array, to) -> layouts.putIfAbsent(array, to.whole())));
        layouts.forEach((array, layout) -> {
            if (commons.slot(array) != null && mayDistribute(unit, array)) {
                // An irregular layout waits for the unit that has its vector.
                commonLayouts.putIfAbsent(commons.identity(array), layout.isIrregular() ? layout.whole() : layout);
            }
        });
    }

    Program program() {
        return program;
    }

    CommonArrays commons() {
        return commons;
    }

    Options options() {
        return options;
    }

    Mapping.Source mappings() {
        return mappings;
    }

    /** The distributed COMMON arrays, in the layouts that the main program gives them. */
    Map<Symbol, Layout> commonLayouts() {
        return commonLayouts;
    }

    Summary summary(Unit unit) {
        return Objects.requireNonNull(program.summary(unit));
    }

    Expr number(Axis axis) {
        if (!axes.contains(axis)) {
            axes.add(axis);
        }
        return Expr.of(axes.indexOf(axis) + 1L);
    }

    void remark(Stmt loop, String how) {
        remarks.put(loop.place(), how);
    }

    boolean mayDistribute(Unit unit, Symbol array) {
        String obstacle = commons.obstacle(unit, array);
        if (obstacle != null) {
            replicated.putIfAbsent(commons.identity(array), obstacle);
        }
        return !replicated.containsKey(commons.identity(array));
    }

    /** Gives up distributing the array. The result is to be thrown. */
    RuntimeException replicate(Symbol array, String cause) {
        if (replicated.putIfAbsent(commons.identity(array), cause) != null) {
            return new IllegalStateException(array + " is distributed, although " + cause);
        }
        return new Retry();
    }

    /** Whether the unit may have versions for distributed arguments. */
    boolean isDivisible(Unit unit) {
        return unit.signatures().size() == 1
                && !undivided.contains(unit)
                && (unit.kind() != Unit.Kind.FUNCTION
                        || unit.symbol(unit.name()).type().bytes() != Type.UNKNOWN_LENGTH);
    }

    /** The distributed COMMON arrays that a call of the unit uses. */
    List<Symbol> commonArrays(Unit unit) {
        return commonLayouts.keySet().stream()
                .filter(array -> summary(unit).touches(Objects.requireNonNull(commons.slot(array))))
                .toList();
    }

    /** Plans a unit whose name is an argument, and which therefore keeps its name and its dummies. */
    void pass(Unit unit, Place place) {
        passed.add(alone(unit, place));
    }

    /** The version of a unit that touches no distributed data and divides no work. */
    Instance alone(Unit unit, Place place) {
        for (Symbol array : commonArrays(unit)) {
            throw replicate(array, unit.name() + " uses it, and cannot be given a part of it");
        }
        if (isDivisible(unit)) {
            Instance usual = instance(new Key(unit, Map.of(), Map.of(), false), place);
            if (!usual.dividesWork()) {
                return usual;
            }
        }
        return instance(new Key(unit, Map.of(), Map.of(), true), place);
    }

    Instance instance(Key key, Place call) {
        Instance known = instances.get(key);
        if (known == null) {
            if (!active.add(key.unit())) {
                throw call.error(key.unit().name() + " calls itself, which Fortran 77 does not allow");
            }
            known = new UnitPlanner(this, key).plan();
            active.remove(key.unit());
            instances.put(key, known);
        }
        return known;
    }
}
