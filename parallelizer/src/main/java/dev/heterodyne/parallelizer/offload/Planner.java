package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.analysis.Distribution;
import dev.heterodyne.parallelizer.analysis.IndexRange;
import dev.heterodyne.parallelizer.analysis.Interchange;
import dev.heterodyne.parallelizer.analysis.Judge;
import dev.heterodyne.parallelizer.analysis.Liveness;
import dev.heterodyne.parallelizer.analysis.Rescheduling;
import dev.heterodyne.parallelizer.analysis.Restructuring;
import dev.heterodyne.parallelizer.analysis.Setting;
import dev.heterodyne.parallelizer.analysis.Verdict;
import dev.heterodyne.parallelizer.c.Home;
import dev.heterodyne.parallelizer.c.Variables;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Assign;
import dev.heterodyne.parallelizer.loop.Stmt.Goto;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Stmt.Label;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmt.Opaque;
import dev.heterodyne.parallelizer.loop.Stmt.While;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Divides a row of statements between the host and the device. In the plan, a launch is an opaque statement. */
final class Planner {
    /** Nests with fewer iterations, or reductions with fewer terms, cost less than a launch. */
    private static final int FEWEST_ITERATIONS = 16;

    static final int FEWEST_TERMS = 4096;

    private final Variables variables;
    /** The host cannot read these: their newest values are on the device. */
    private final Set<Variable> deviceArrays = new HashSet<>();

    private final Mapping mapping = new Mapping(this::isOnHost);
    private final Set<Ref> promoted = new LinkedHashSet<>();
    private final Map<Variable, Set<Site>> wavefronts = new HashMap<>();

    Planner(List<Stmt> row, Variables variables) {
        this.variables = variables;
        Stmts.written(row).stream().filter(variable -> !variable.isScalar()).forEach(deviceArrays::add);
    }

    /** Elements that the plan loads and stores even where the source might not. */
    Set<Ref> promoted() {
        return promoted;
    }

    /** For each index that isl made, the inner loops of the source whose iterations it spreads out. */
    Map<Variable, Set<Site>> wavefronts() {
        return wavefronts;
    }

    /** Empty if nothing is worth a parallel kernel. */
    List<Stmt> plan(List<Stmt> row, Setting setting) {
        List<Stmt> launched = block(row, setting.along(row), true);
        return Kernel.all(launched).isEmpty()
                ? List.of()
                : withSingles(launched, Liveness.of(launched, setting.live()));
    }

    private boolean isOnHost(Expr value) {
        return !Exprs.mentions(value, deviceArrays::contains);
    }

    private List<Stmt> block(List<Stmt> block, Function<Stmt, Setting> settings, boolean mayReschedule) {
        List<Stmt> plan = new ArrayList<>();
        for (Stmt statement : block) {
            if (statement instanceof Loop loop) {
                plan.addAll(loop(loop, settings.apply(loop), mayReschedule));
            } else if (Stmts.all(List.of(statement), Loop.class).isEmpty()) {
                plan.add(statement);
            } else {
                plan.add(opened(statement, settings.apply(statement), mayReschedule));
            }
        }
        return plan;
    }

    /** The statement run by the host, with the launches that are inside it. */
    private Stmt opened(Stmt statement, Setting setting, boolean mayReschedule) {
        Function<Stmt, Setting> settings = setting.within(statement);
        Stmt opened = Stmts.mapBlocks(statement, inner -> block(inner, settings, mayReschedule));
        boolean controlled =
                statement instanceof If || Stmts.evaluated(statement).stream().allMatch(this::isOnHost);
        return controlled && !Kernel.all(List.of(opened)).isEmpty() ? opened : statement;
    }

    private List<Stmt> loop(Loop loop, Setting setting, boolean mayReschedule) {
        if (isTiny(loop)) {
            return List.of(loop);
        }
        List<Stmt> plan = restructured(loop, setting, false);
        if (!mayReschedule || Stmts.depth(loop) < 2 || sequentialWork(loop, plan) == 0) {
            return plan;
        }
        Rescheduling.Outcome outcome = Rescheduling.of(loop, setting);
        if (outcome != null) {
            List<Stmt> other = block(outcome.statements(), setting.along(outcome.statements()), false);
            if (sequentialWork(loop, other) < sequentialWork(loop, plan)) {
                outcome.sources().values().forEach(sites -> sites.remove(loop.site()));
                wavefronts.putAll(outcome.sources());
                return other;
            }
        }
        return Stmts.depth(loop) > 2 ? restructured(loop, setting, true) : plan;
    }

    private List<Stmt> restructured(Loop loop, Setting setting, boolean mayReschedule) {
        Verdict verdict = Judge.judge(loop, setting);
        if (isLaunchable(loop, verdict) && verdict.reductions().isEmpty()) {
            return launches(loop, verdict, setting);
        }
        // Interchange keeps the order of a sum's terms, and so is better than a reduction.
        Loop hoisted = verdict.isParallel() ? Interchange.hoist(loop, setting) : null;
        if (hoisted != null) {
            return restructured(hoisted, setting, false);
        }
        List<Stmt> reduced = isLaunchable(loop, verdict) ? reduced(loop, verdict, setting) : List.of();
        if (!reduced.isEmpty()) {
            return reduced;
        }
        Restructuring.Outcome outcome = verdict.isParallel() ? null : Restructuring.of(loop, setting);
        if (outcome != null) {
            List<Stmt> plan = block(outcome.statements(), setting.along(outcome.statements()), mayReschedule);
            if (!Kernel.all(plan).isEmpty()) {
                return plan;
            }
        }
        return List.of(opened(loop, setting, mayReschedule));
    }

    private boolean isLaunchable(Loop loop, Verdict verdict) {
        return verdict.isParallel()
                && !isTiny(loop)
                && Distribution.hasFixedBounds(loop)
                && Stmts.evaluated(loop).stream().allMatch(this::isOnHost)
                && verdict.privates().stream().allMatch(copy -> copy.variable().isScalar() || mayCopy(copy));
    }

    /** The last iteration works on the original array, which the others could then not take their first values from. */
    private boolean mayCopy(Verdict.Private copy) {
        Home home = Objects.requireNonNull(variables.home(copy.variable()));
        return Kernel.fitsPrivateMemory(copy)
                || (home.layout() == Home.Layout.BLOCK && !(copy.first() && copy.last() != Verdict.Last.UNUSED));
    }

    private List<Stmt> launches(Loop loop, Verdict verdict, Setting setting) {
        List<Stmt> plan = new ArrayList<>();
        mapping.kernels(loop, verdict, setting).forEach(kernel -> plan.add(kernel.launch()));
        if (setting.live().contains(loop.index())) {
            plan.add(new Assign(
                    siteOf(loop),
                    Ref.of(loop.index()),
                    Exprs.cast(Exprs.indexAfter(loop), loop.index().type())));
        }
        return plan;
    }

    private static Site siteOf(Stmt statement) {
        return new Site(statement.site().line(), null);
    }

    /** Launches a reduction, with a scalar in the place of each element that is reduced. Empty if that does not pay. */
    private List<Stmt> reduced(Loop loop, Verdict verdict, Setting setting) {
        if (isLight(loop, setting)) {
            return List.of();
        }
        List<Ref> elements = verdict.reductions().stream()
                .map(Verdict.Reduction::target)
                .filter(target -> !target.variable().isScalar())
                .toList();
        if (elements.isEmpty()) {
            return launches(loop, verdict, setting);
        }
        List<Stmt> row = new ArrayList<>(List.of(loop));
        for (Ref element : elements) {
            if (element.subscripts().stream().allMatch(Int.class::isInstance)) {
                promoted.add(element);
            } else if (Stmts.hasJumps(loop.body())
                    || loop.body().stream().noneMatch(s -> Stmts.targets(s).contains(element))) {
                return List.of();
            }
            Ref scalar = Ref.of(Variable.local(element.variable().name() + "_total", element.type()));
            row = new ArrayList<>(Stmts.map(
                    row, value -> replaced(value, element, scalar), target -> (Ref) replaced(target, element, scalar)));
            row.addFirst(new Assign(siteOf(loop), scalar, element));
            row.add(new Assign(siteOf(loop), element, scalar));
        }
        List<Stmt> idle = setting.live().contains(loop.index())
                ? List.of(new Assign(siteOf(loop), Ref.of(loop.index()), loop.first()))
                : List.of();
        return List.of(
                new If(siteOf(loop), Exprs.isWithin(loop, loop.first()), block(row, setting.along(row), false), idle));
    }

    private static Expr replaced(Expr value, Ref element, Ref scalar) {
        return value.equals(element) ? scalar : Exprs.mapOperands(value, operand -> replaced(operand, element, scalar));
    }

    /** Whether a reduction is short, or is one of the many short ones of a triangular nest. */
    private static boolean isLight(Loop loop, Setting setting) {
        Expr trips = Exprs.trips(loop);
        List<IndexRange> around = setting.scope().ranges();
        return Stmts.depth(loop) == 1
                && !around.isEmpty()
                && (trips instanceof Int count
                        ? count.value() < FEWEST_TERMS
                        : around.stream().anyMatch(range -> Exprs.mentions(trips, range.index())));
    }

    private static boolean isTiny(Loop loop) {
        return iterations(loop) < FEWEST_ITERATIONS;
    }

    private static double iterations(Stmt statement) {
        double inner = Stmts.blocks(statement).stream()
                .flatMap(List::stream)
                .mapToDouble(Planner::iterations)
                .max()
                .orElse(1);
        if (statement instanceof Loop loop && Exprs.trips(loop) instanceof Int trips) {
            return trips.value() <= 0 ? 0 : (double) trips.value() * inner;
        }
        return statement instanceof Loop || statement instanceof While ? Double.POSITIVE_INFINITY : inner;
    }

    /** How many of a nest's deepest assignments a plan leaves outside its parallel kernels. */
    private static int sequentialWork(Loop nest, List<Stmt> plan) {
        Set<Site> deepest = new HashSet<>();
        addDeepest(nest, Stmts.depth(nest), deepest);
        for (Kernel kernel : Kernel.all(plan)) {
            if (kernel.reductions().isEmpty() || Stmts.depth(kernel.nest().getFirst()) == Stmts.depth(nest)) {
                Stmts.all(kernel.body()).forEach(statement -> deepest.remove(statement.site()));
            }
        }
        return deepest.size();
    }

    private static void addDeepest(Stmt statement, int depth, Set<Site> found) {
        if (depth == 0 && statement instanceof Assign) {
            found.add(statement.site());
        }
        int below = statement instanceof Loop || statement instanceof While ? depth - 1 : depth;
        Stmts.blocks(statement).forEach(block -> block.forEach(inner -> addDeepest(inner, below, found)));
    }

    /** Gives the sequential statements that touch the device's arrays to single work-items, so that the data stays. */
    private List<Stmt> withSingles(List<Stmt> block, Liveness liveness) {
        List<Stmt> plan = new ArrayList<>();
        for (int at = 0; at < block.size(); at++) {
            Stmt statement = block.get(at);
            if (!isMovable(statement)) {
                plan.addAll(controlled(statement, liveness));
            } else if (!needsDevice(statement)) {
                plan.add(statement);
            } else {
                int end = at;
                for (int next = at + 1; next < block.size() && isMovable(block.get(next)); next++) {
                    end = needsDevice(block.get(next)) ? next : end;
                }
                plan.add(single(block.subList(at, end + 1), liveness.after(block.get(end))));
                at = end;
            }
        }
        return plan;
    }

    private static boolean isMovable(Stmt statement) {
        List<Stmt> alone = List.of(statement);
        Set<String> targets =
                Stmts.all(alone, Goto.class).stream().map(Goto::label).collect(Collectors.toSet());
        return Stmts.all(alone, Opaque.class).isEmpty()
                && Stmts.escapingJump(alone) == null
                && Stmts.all(alone, Label.class).stream().allMatch(label -> targets.contains(label.name()));
    }

    private boolean needsDevice(Stmt statement) {
        return !Collections.disjoint(Stmts.mentioned(List.of(statement)), deviceArrays);
    }

    private List<Stmt> controlled(Stmt statement, Liveness liveness) {
        Stmt inner = Stmts.mapBlocks(statement, block -> withSingles(block, liveness));
        if (Kernel.of(statement) != null
                || Swaps.of(statement) != null
                || Stmts.evaluated(statement).stream().allMatch(this::isOnHost)) {
            return List.of(inner);
        }
        if (!(inner instanceof If choice)) {
            throw new Declined("line " + statement.site().line() + " needs on the host what the device has written");
        }
        Variable holds = Variable.local("holds", Type.I32);
        Expr truth = Exprs.binary(Operator.NOT_EQUAL, choice.condition(), Exprs.ZERO);
        return List.of(
                single(List.of(new Assign(siteOf(choice), Ref.of(holds), truth)), Set.of(holds)),
                new If(choice.site(), Ref.of(holds), choice.then(), choice.otherwise()));
    }

    private static Stmt single(List<Stmt> row, Set<Variable> live) {
        List<Variable> results = Stmts.written(row).stream()
                .filter(v -> v.isScalar() && live.contains(v))
                .toList();
        return new Kernel(row.getFirst().site().line(), List.of(), List.copyOf(row), List.of(), results, List.of())
                .launch();
    }
}
