package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.flow.Access;
import dev.heterodyne.parallelizer.fortran.flow.Effects;
import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.flow.SystemRoutine;
import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the instance that each call enters, and which arrays it is handed without a copy. */
final class CallPlanner {
    private final Planner planner;
    private final Program program;
    private final Unit unit;
    private final KnownValues values;
    private final Map<Effects.Invocation, Map<Symbol, Long>> knownArguments = new HashMap<>();

    CallPlanner(Planner planner, Unit unit, KnownValues values) {
        this.planner = planner;
        this.program = planner.program();
        this.unit = unit;
        this.values = values;
    }

    /** The distributed arrays that a statement's callees see whole, and all in the shape that they have. */
    Set<Symbol> passedWhole(Effects effects, Map<Symbol, Layout> layouts) {
        Set<Symbol> direct = new LinkedHashSet<>();
        Set<Symbol> refused = new HashSet<>();
        Map<Symbol, Integer> uses = new HashMap<>();
        Set<Expr> arguments = new HashSet<>();
        for (Effects.Invocation call : effects.calls()) {
            for (int i = 0; i < call.arguments().size(); i++) {
                Expr argument = call.arguments().get(i);
                Symbol array = argument.variable();
                Layout layout = array == null ? null : layouts.get(array);
                if (array != null && layout != null) {
                    uses.merge(array, 1, Integer::sum);
                    if (conforms(call, i, layout)) {
                        direct.add(array);
                        arguments.add(argument);
                    } else if (!takesScalar(call, i)) {
                        refused.add(array);
                    }
                }
            }
        }
        for (Access access : effects.accesses()) {
            boolean shared = !access.isRead() && uses.getOrDefault(access.symbol(), 0) > 1;
            boolean otherwise = access.single()
                    ? !access.isRead()
                    : access.reference() != null && !arguments.contains(access.reference());
            if (shared || otherwise || !access.impliedLoops().isEmpty()) {
                refused.add(access.symbol());
            }
        }
        direct.removeAll(refused);
        return direct;
    }

    private boolean takesScalar(Effects.Invocation call, int position) {
        Unit callee = program.callee(call.procedure());
        return callee != null
                && matches(callee, call)
                && !callee.signature().dummies().get(position).isArray();
    }

    private boolean matches(Unit callee, Effects.Invocation call) {
        return planner.isDivisible(callee)
                && callee.signature().dummies().size() == call.arguments().size();
    }

    private boolean conforms(Effects.Invocation call, int position, Layout layout) {
        Unit callee = program.callee(call.procedure());
        if (callee == null || !matches(callee, call)) {
            return false;
        }
        Symbol dummy = callee.signature().dummies().get(position);
        Expr argument = call.arguments().get(position);
        if (argument instanceof Expr.Section
                || dummy.rank() != layout.rank()
                || !dummy.type().equals(argument.type())
                || !planner.mayDistribute(callee, dummy)) {
            return false;
        }
        Map<Symbol, Long> constants = constants(callee, call);
        for (int d = 0; d < layout.rank(); d++) {
            Layout.Extent extent = layout.dimensions().get(d);
            Dimension declared = dummy.dimensions().get(d);
            Expr upper = declared.upper();
            OptionalLong first = OptionalLong.of(extent.lower());
            if (!KnownValues.evaluate(declared.lower(), constants).equals(first)
                    || (argument instanceof Expr.Element start
                            && !values.of(start.subscripts().get(d)).equals(first))
                    || (d < layout.rank() - 1
                            && upper != null
                            && !KnownValues.evaluate(upper, constants).equals(OptionalLong.of(extent.upper())))) {
                return false;
            }
        }
        return true;
    }

    /** The known values of the arguments that may decide a shape, here or in a further call. */
    private Map<Symbol, Long> constants(Unit callee, Effects.Invocation call) {
        return knownArguments.computeIfAbsent(call, _ -> findConstants(callee, call));
    }

    private Map<Symbol, Long> findConstants(Unit callee, Effects.Invocation call) {
        Map<Symbol, Long> found = new HashMap<>();
        List<Symbol> dummies = callee.signature().dummies();
        for (int i = 0; i < dummies.size(); i++) {
            Symbol dummy = dummies.get(i);
            OptionalLong value = values.of(call.arguments().get(i));
            if (value.isPresent()
                    && dummy.type().equals(call.arguments().get(i).type())
                    && shapes(callee, dummy, new HashSet<>())) {
                found.put(dummy, value.getAsLong());
            }
        }
        return found;
    }

    private boolean shapes(Unit callee, Symbol dummy, Set<Symbol> asked) {
        if (!dummy.type().isInteger() || dummy.isArray() || !asked.add(dummy)) {
            return false;
        }
        boolean bounds = callee.symbols().values().stream()
                .flatMap(array -> array.dimensions().stream())
                .flatMap(dimension -> Stream.concat(Stream.of(dimension.lower()), Stream.ofNullable(dimension.upper())))
                .anyMatch(bound -> Exprs.mentions(bound, dummy::equals));
        return bounds
                || Program.all(callee.body()).stream()
                        .flatMap(statement -> program.effects(callee, statement).calls().stream())
                        .anyMatch(call -> {
                            Unit next = program.callee(call.procedure());
                            return next != null
                                    && matches(next, call)
                                    && IntStream.range(0, call.arguments().size())
                                            .anyMatch(i -> Exprs.mentions(
                                                            call.arguments().get(i), dummy::equals)
                                                    && shapes(
                                                            next,
                                                            next.signature()
                                                                    .dummies()
                                                                    .get(i),
                                                            asked));
                        });
    }

    /**
     * @param alone whether a node may make the calls without the others
     * @param used gets the distributed arrays that are handed over
     */
    Map<Effects.Invocation, Instance> plan(
            Stmt statement, Map<Symbol, Layout> layouts, Set<Symbol> direct, boolean alone, Map<Symbol, Layout> used) {
        Map<Effects.Invocation, Instance> callees = new LinkedHashMap<>();
        Place place = statement.place();
        Effects effects = program.effects(unit, statement);
        for (Effects.Invocation call : effects.calls()) {
            for (Expr argument : call.arguments()) {
                if (argument instanceof Expr.Name(Symbol name) && name.kind() == Symbol.Kind.EXTERNAL) {
                    resolve(name, place).ifPresent(callee -> planner.pass(callee, place));
                }
            }
            Unit callee = resolve(call.procedure(), place).orElse(null);
            if (callee != null) {
                boolean hidden = statement.expressions().stream()
                                .noneMatch(part -> Exprs.contains(
                                        part, new Expr.FunctionCall(call.procedure(), call.arguments())::equals))
                        && !call.procedure().type().equals(Type.NONE);
                if (hidden) {
                    // A statement function makes the call, and stays as it was written.
                    planner.pass(callee, place);
                } else {
                    callees.put(
                            call,
                            alone || !matches(callee, call)
                                    ? planner.alone(callee, place)
                                    : instance(callee, call, place, layouts, direct, used));
                }
            }
        }
        return callees;
    }

    private Optional<Unit> resolve(Symbol procedure, Place place) {
        Unit callee = program.callee(procedure);
        if (callee == null && !procedure.isDummy() && !SystemRoutine.isOne(program, procedure)) {
            throw place.error("the source of " + procedure
                    + " is not in this file, so it is not known whether every node may call it");
        }
        return Optional.ofNullable(callee);
    }

    private Instance instance(
            Unit callee,
            Effects.Invocation call,
            Place place,
            Map<Symbol, Layout> layouts,
            Set<Symbol> direct,
            Map<Symbol, Layout> used) {
        Map<Symbol, Layout> inherited = new LinkedHashMap<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            Symbol array = call.arguments().get(i).variable();
            Symbol dummy = callee.signature().dummies().get(i);
            if (array != null && direct.contains(array) && dummy.isArray()) {
                Layout layout = Objects.requireNonNull(layouts.get(array));
                inherited.put(dummy, layout);
                used.put(array, layout);
            }
        }
        for (Symbol common : planner.commonArrays(callee)) {
            Symbol own = planner.commons().in(unit, common);
            Layout layout = layouts.get(own);
            if (layout == null || call.arguments().stream().anyMatch(argument -> own.equals(argument.variable()))) {
                throw planner.replicate(own, callee.name() + " gets it both as an argument and through COMMON");
            }
            inherited.put(planner.commons().in(callee, common), layout);
            used.put(own, layout);
        }
        Map<Symbol, Long> constants = inherited.isEmpty() ? Map.of() : constants(callee, call);
        return planner.instance(new Planner.Key(callee, inherited, constants, false), place);
    }
}
