package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.flow.Access;
import dev.heterodyne.parallelizer.fortran.flow.Columns;
import dev.heterodyne.parallelizer.fortran.flow.Effects;
import dev.heterodyne.parallelizer.fortran.flow.Exposure;
import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.flow.Linear;
import dev.heterodyne.parallelizer.fortran.flow.Liveness;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Algebra;
import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Directive;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.mapping.Axis;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tries to make a statement a region. Going inwards, it narrows the set of nodes that run the code to the owners of what
 * is assigned, as far out as the scalars allow.
 */
final class RegionPlanner {
    /** Iterations of loops without distributed data that are worth the messages of a reduction. */
    private static final double WORTH_DEALING = 4000;

    private static final double UNKNOWN_TRIPS = 100;

    /**
     * A use of distributed data.
     *
     * @param free how many of the first subscripts may be anything, as when a column is passed
     */
    record Use(Stmt statement, Access access, Expr.Element element, int free, Layout layout, int depth) {
        /** Its place on each axis of its layout. */
        List<Region.Owner> owners() {
            List<Region.Owner> owners = new ArrayList<>();
            for (int d = 0; d < layout.rank(); d++) {
                Layout.Extent extent = layout.dimensions().get(d);
                Axis axis = extent.axis();
                if (axis != null) {
                    owners.add(new Region.Owner(
                            axis, Linear.of(element.subscripts().get(d)).plus(extent.offset())));
                }
            }
            return owners;
        }
    }

    /**
     * Where a statement stands.
     *
     * @param owners those that run it
     * @param all bounds values over all nodes
     * @param own bounds values over this node's iterations
     * @param open the reductions of the statements around it, each with the outermost that it holds for
     */
    record Context(List<Region.Owner> owners, boolean dealt, Hull all, Hull own, Map<Symbol, Open> open) {
        boolean isEveryNode() {
            return owners.isEmpty() && !dealt;
        }
    }

    record Open(Reduction reduction, Stmt within) {}

    private final Planner planner;
    private final Program program;
    private final Unit unit;
    private final Stmt root;
    private final Map<Symbol, Layout> layouts;
    private final KnownValues values;
    private final CallPlanner calls;
    private final Liveness liveness;
    private final IdentityHashMap<Stmt, List<Use>> uses = new IdentityHashMap<>();
    private final IdentityHashMap<Stmt, Region.Share> shares = new IdentityHashMap<>();
    private final IdentityHashMap<Stmt, Context> contexts = new IdentityHashMap<>();
    private final Set<Open> reduced = Collections.newSetFromMap(new IdentityHashMap<>());
    private final IdentityHashMap<Stmt, String> refusals = new IdentityHashMap<>();
    private final Transfers transfers;
    private @Nullable String failure;

    RegionPlanner(
            Planner planner, Unit unit, Stmt root, Map<Symbol, Layout> layouts, KnownValues values, CallPlanner calls) {
        this.planner = planner;
        this.program = planner.program();
        this.unit = unit;
        this.root = root;
        this.layouts = layouts;
        this.values = values;
        this.calls = calls;
        this.liveness = program.liveness(unit);
        this.transfers = new Transfers(planner, unit, root, shares);
    }

    /** Null if the statement cannot be a region, or has no work to divide and no distributed data. */
    @Nullable
    Region plan() {
        collect(root, 0);
        Region region =
                failure == null && (root instanceof Stmt.Do || !below(root).isEmpty()) ? divide() : null;
        for (Stmt statement : region == null ? List.of(root) : Program.all(List.of(root))) {
            if (statement instanceof Stmt.Do) {
                planner.remark(statement, remark(statement, region));
            }
        }
        return region;
    }

    private @Nullable Region divide() {
        Hull hull = new Hull(
                Copies.known(liveness, program.written(unit, root), part -> layouts.containsKey(part.variable())));
        visit(root, new Context(List.of(), false, hull, hull, Map.of()));
        if (failure != null || (shares.isEmpty() && below(root).isEmpty())) {
            return null;
        }
        failure = transfers.finish();
        if (failure != null) {
            return null;
        }
        Map<Symbol, Layout> used = new LinkedHashMap<>();
        below(root).forEach(use -> used.put(use.access().symbol(), use.layout()));
        Map<Effects.Invocation, Instance> callees = new LinkedHashMap<>();
        Stmt.walk(List.of(root), statement -> callees.putAll(calls.plan(statement, Map.of(), Set.of(), true, used)));
        IdentityHashMap<Stmt, List<Reduction>> reductions = new IdentityHashMap<>();
        IdentityHashMap<Stmt, Set<Axis>> counted = new IdentityHashMap<>();
        reduced.stream()
                .sorted(Comparator.comparing(open -> open.reduction().variable().name()))
                .forEach(open -> {
                    reductions
                            .computeIfAbsent(open.within(), _ -> new ArrayList<>())
                            .add(open.reduction());
                    for (Stmt update :
                            open.reduction().isCounted() ? open.reduction().updates() : List.<Stmt>of()) {
                        count(update, counted);
                    }
                });
        return new Region(
                root,
                used,
                shares,
                reductions,
                counted,
                transfers.shifts(),
                transfers.fetches(),
                transfers.schedules(),
                transfers.pipeline(
                        used.keySet(),
                        reduced.stream()
                                .map(open -> open.reduction().variable())
                                .collect(Collectors.toSet())),
                callees);
    }

    private void count(Stmt update, IdentityHashMap<Stmt, Set<Axis>> counted) {
        Context context = Objects.requireNonNull(contexts.get(update));
        Set<Axis> axes = new LinkedHashSet<>();
        context.owners().forEach(owner -> axes.add(owner.axis()));
        if (!context.dealt()
                && (axes.isEmpty()
                        || axes.size() < axes.iterator().next().grid().rank())) {
            counted.put(update, axes);
        }
    }

    private String remark(Stmt loop, @Nullable Region region) {
        Region.Share share = region == null ? null : shares.get(loop);
        if (share != null && share.dividesLoop()) {
            return region != null && region.pipeline() != null && loop.equals(root)
                    ? "the nodes run it as a pipeline"
                    : "its iterations are divided among the nodes";
        }
        Context context = contexts.get(loop);
        if (region != null && context != null && !context.isEveryNode()) {
            return "the owner of its data runs it";
        }
        String cause = failure != null ? failure : refusals.get(loop);
        return "every node steps through it" + (cause == null ? "" : ", as " + cause);
    }

    private void collect(Stmt statement, int depth) {
        Effects effects = program.effects(unit, statement);
        List<Use> own = new ArrayList<>();
        uses.put(statement, own);
        if (effects.obstacle() != null && !(statement instanceof Stmt.Stop)) {
            failure = "it " + effects.obstacle();
        } else if (!effects.commonWrites().isEmpty() || statement instanceof Stmt.Remap) {
            failure = "it changes COMMON or a mapping";
        } else if (statement instanceof Stmt.Forall) {
            failure = "it holds a FORALL that cannot be made a DO";
        }
        for (Symbol array : planner.commonLayouts().keySet()) {
            if (Program.overlaps(
                    effects.commonReads(),
                    Objects.requireNonNull(planner.commons().slot(array)))) {
                failure = "a callee uses " + array;
            }
        }
        for (Access access : effects.accesses()) {
            Layout layout = layouts.get(access.symbol());
            if (layout == null) {
                continue;
            }
            Expr.Element element = access.single() ? access.element() : Columns.of(program, unit, effects, access);
            if (element == null
                    || (!access.single() && layout.dimensions().getFirst().axis() != null)) {
                failure = "a callee is given more of " + access.symbol() + " than one node has";
            } else {
                own.add(new Use(statement, access, element, access.single() ? 0 : 1, layout, depth));
            }
        }
        int inner = statement instanceof Stmt.If ? depth : depth + 1;
        statement.bodies().forEach(body -> body.forEach(child -> collect(child, inner)));
    }

    private List<Use> below(Stmt statement) {
        return Program.all(List.of(statement)).stream()
                .flatMap(inner -> Objects.requireNonNull(uses.get(inner)).stream())
                .toList();
    }

    private void visit(Stmt statement, Context around) {
        Map<Symbol, Open> open = open(statement, around);
        Region.Share share = narrow(statement, around, open);
        List<Region.Owner> owners = new ArrayList<>(around.owners());
        if (share != null) {
            shares.put(statement, share);
            owners.addAll(share.guards());
        }
        Context at = new Context(List.copyOf(owners), around.dealt(), around.all(), around.own(), open);
        contexts.put(statement, at);
        for (Use use : Objects.requireNonNull(uses.get(statement))) {
            if (use.access().isRead()) {
                // What selects the nodes is needed by all that are selected from.
                boolean selects = share != null
                        && (share.dividesLoop()
                                || share.guards().stream()
                                        .anyMatch(guard ->
                                                Exprs.contains(guard.position().toExpr(), use.element()::equals)));
                transfers.read(use, selects ? around : at, selects);
            } else if (!new HashSet<>(use.owners()).equals(new HashSet<>(owners)) || around.dealt()) {
                failure = "line " + statement.place().line() + " has no one owner";
            }
        }
        Hull own = around.own().inside(statement);
        Region.Owner partition = share == null ? null : share.partition();
        if (partition != null && statement instanceof Stmt.Do loop) {
            owners.add(partition);
            own = limited(own, loop.control().counter(), partition);
        }
        boolean dealt = around.dealt() || (share != null && share.dealt());
        Context inside = new Context(owners, dealt, around.all().inside(statement), own, open);
        statement.bodies().forEach(body -> body.forEach(child -> visit(child, inside)));
        if (share != null) {
            share.results().removeIf(result -> reduced.contains(open.get(result)));
        }
    }

    private Hull limited(Hull hull, Symbol counter, Region.Owner partition) {
        long scale = partition.position().coefficient(counter);
        Linear rest = partition.position().without(counter);
        if (partition.axis().isScattered() || Math.abs(scale) != 1 || !hull.isKnown(rest)) {
            return hull;
        }
        Expr axis = planner.number(partition.axis());
        Linear from = Linear.of(Support.integer("FROM", axis)).minus(rest).times(scale);
        Linear to = Linear.of(Support.integer("TO", axis)).minus(rest).times(scale);
        return scale > 0 ? hull.limited(counter, from, to) : hull.limited(counter, to, from);
    }

    private Map<Symbol, Open> open(Stmt statement, Context around) {
        Map<Symbol, Open> open = new HashMap<>(around.open());
        if (around.isEveryNode() && statement instanceof Stmt.Do && !leaves(statement)) {
            for (Symbol variable : program.written(unit, statement)) {
                Reduction reduction = open.containsKey(variable) || layouts.containsKey(variable)
                        ? null
                        : Reduction.find(program, unit, statement, variable);
                if (reduction != null) {
                    open.put(variable, new Open(reduction, statement));
                }
            }
        }
        return open;
    }

    private static boolean leaves(Stmt statement) {
        return Program.escapes(statement)
                || Program.all(List.of(statement)).stream().anyMatch(Stmt.Stop.class::isInstance);
    }

    private Region.@Nullable Share narrow(Stmt statement, Context around, Map<Symbol, Open> open) {
        List<Use> inside = below(statement);
        if (around.dealt() || (inside.isEmpty() && !(statement instanceof Stmt.Do && around.isEveryNode()))) {
            return null;
        }
        if (leaves(statement)) {
            refusals.put(statement, "control may leave it early");
            return null;
        }
        if (inside.isEmpty()) {
            return deal((Stmt.Do) statement, around, open);
        }
        Set<Symbol> changed = statement instanceof Stmt.Assignment
                        && program.effects(unit, statement).calls().isEmpty()
                ? Set.of()
                : program.written(unit, statement);
        List<Region.Owner> guards = new ArrayList<>();
        Region.Owner partition = null;
        for (Region.Owner owner : home(statement, inside, changed)) {
            boolean free = around.owners().stream()
                    .allMatch(bound -> bound.axis().grid().equals(owner.axis().grid())
                            && bound.axis().dimension() != owner.axis().dimension());
            if (free && isFixed(statement, owner.position(), changed)) {
                guards.add(owner);
            } else if (free && partition == null && follows(statement, owner.position(), changed)) {
                partition = owner;
            }
        }
        Region.Share share = partition == null ? null : share(statement, guards, partition, false, around, open);
        return share != null || guards.isEmpty() ? share : share(statement, guards, null, false, around, open);
    }

    /** The owners that all assignments have in common; failing any assignment, those of the most telling read. */
    private List<Region.Owner> home(Stmt statement, List<Use> inside, Set<Symbol> changed) {
        List<Use> writes = inside.stream().filter(use -> !use.access().isRead()).toList();
        if (writes.isEmpty()) {
            return inside.stream()
                    .min(Comparator.comparingInt((Use use) -> -use.depth())
                            .thenComparingInt(use -> -use.layout().rank())
                            .thenComparing(use -> use.owners().stream()
                                    .noneMatch(owner -> follows(statement, owner.position(), changed))))
                    .orElseThrow()
                    .owners()
                    .stream()
                    .filter(owner -> Exprs.isHarmless(owner.position().toExpr()))
                    .toList();
        }
        List<Region.Owner> common = writes.getFirst().owners();
        writes.forEach(write -> common.retainAll(write.owners()));
        if (common.isEmpty()) {
            refusals.put(statement, "what it assigns has different owners");
        }
        return common;
    }

    private static boolean isFixed(Stmt statement, Linear position, Set<Symbol> changed) {
        Expr value = position.toExpr();
        return !Exprs.mentions(value, changed::contains) && (statement.bodies().isEmpty() || Exprs.isHarmless(value));
    }

    private static boolean follows(Stmt statement, Linear position, Set<Symbol> changed) {
        return statement instanceof Stmt.Do loop
                && isCounted(loop)
                && position.coefficient(loop.control().counter()) != 0
                && isFixed(statement, position.without(loop.control().counter()), changed);
    }

    private static boolean isCounted(Stmt.Do loop) {
        return loop.control().counter().type().equals(Type.INTEGER);
    }

    private Region.@Nullable Share deal(Stmt.Do loop, Context around, Map<Symbol, Open> open) {
        double sizes = program.written(unit, loop).stream()
                .filter(open::containsKey)
                .mapToDouble(variable -> (double) variable.elements().orElse(1))
                .sum();
        boolean once = unit.kind() == Unit.Kind.PROGRAM
                && unit.body().contains(loop)
                && values.of(loop.control().last()).isEmpty();
        return sizes > 0 && isCounted(loop) && (work(loop) >= WORTH_DEALING + 20 * sizes || (once && sizes < 100))
                ? share(loop, List.of(), null, true, around, open)
                : null;
    }

    private double work(Stmt statement) {
        double inside = statement.bodies().stream()
                .flatMap(List::stream)
                .mapToDouble(this::work)
                .sum();
        return switch (statement) {
            case Stmt.Do(Place _, Control control, List<Stmt> _, Directive.Independent _) -> {
                OptionalLong trips = values.of(Algebra.trips(control.first(), control.last(), control.step()));
                yield inside * (trips.isPresent() ? (double) trips.getAsLong() : UNKNOWN_TRIPS);
            }
            case Stmt.DoWhile _ -> inside * UNKNOWN_TRIPS;
            case Stmt.Comment _, Stmt.Label _ -> 0;
            default -> inside + (program.effects(unit, statement).calls().isEmpty() ? 1 : UNKNOWN_TRIPS);
        };
    }

    /** Null if some variable that is not distributed would then be wrong where it is needed. */
    private Region.@Nullable Share share(
            Stmt statement,
            List<Region.Owner> guards,
            Region.@Nullable Owner partition,
            boolean dealt,
            Context around,
            Map<Symbol, Open> open) {
        Stmt.Do loop = (partition != null || dealt) && statement instanceof Stmt.Do counted ? counted : null;
        Exposure body = loop == null ? null : Exposure.of(program, unit, loop.body());
        boolean mayBroadcast = around.isEveryNode() && !dealt && (loop != null || statement.equals(root));
        List<Symbol> results = new ArrayList<>();
        List<Open> reductions = new ArrayList<>();
        boolean keepsCounter = false;
        for (Symbol variable : program.written(unit, statement)) {
            boolean needed = liveness.isLiveAfter(statement, variable);
            Open reduction = open.get(variable);
            boolean carried = body != null && body.exposed().contains(variable);
            boolean overlaid = CommonArrays.isEquivalenced(unit, variable);
            boolean counter = loop != null && variable.equals(loop.control().counter());
            if (layouts.containsKey(variable) || (!overlaid && !needed && (counter || !carried))) {
                continue;
            }
            if (counter && !overlaid) {
                keepsCounter = true;
            } else if (mayBroadcast
                    && !carried
                    && !overlaid
                    && !variable.isArray()
                    && !variable.type().isCharacter()
                    && (body == null || body.defined().contains(variable))) {
                results.add(variable);
            } else if (reduction != null && !overlaid && (dealt || isWorthCombining(variable, statement))) {
                reductions.add(reduction);
            } else if (overlaid || !variable.isArray() || !isPrivate(statement, variable)) {
                refusals.put(
                        statement,
                        variable.isArray()
                                ? "it assigns " + variable + ", which is not distributed"
                                : "the value of " + variable + " is needed by another node");
                return null;
            }
        }
        reduced.addAll(reductions);
        return new Region.Share(guards, partition, dealt, results, keepsCounter);
    }

    /** An array longer than the distributed data is better left to every node, with that data gathered. */
    private boolean isWorthCombining(Symbol variable, Stmt statement) {
        return below(statement).stream()
                .anyMatch(use ->
                        use.layout().elements() >= (double) variable.elements().orElse(1));
    }

    private boolean isPrivate(Stmt statement, Symbol array) {
        return statement instanceof Stmt.Do loop && program.loops(unit).isPrivate(loop, array);
    }
}
