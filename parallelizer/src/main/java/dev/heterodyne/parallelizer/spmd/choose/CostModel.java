package dev.heterodyne.parallelizer.spmd.choose;

import dev.heterodyne.parallelizer.fortran.flow.Effects;
import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.mapping.Axis;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import dev.heterodyne.parallelizer.spmd.plan.Box;
import dev.heterodyne.parallelizer.spmd.plan.Instance;
import dev.heterodyne.parallelizer.spmd.plan.Plan;
import dev.heterodyne.parallelizer.spmd.plan.Reduction;
import dev.heterodyne.parallelizer.spmd.plan.Region;
import dev.heterodyne.parallelizer.spmd.plan.Step;
import dev.heterodyne.parallelizer.spmd.plan.Support;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * Estimates how long a plan takes, in microseconds, from its busiest node. Each loop is sampled in the middle of the
 * iterations that a node has, which shows the imbalance of a triangular loop. The rates are our own, and are of the order
 * of an nCUBE/2's.
 */
final class CostModel {
    private static final double OPERATION = 0.4;
    private static final double SUPPORT_CALL = 15;
    private static final double MESSAGE = 250;
    private static final double BYTE = 0.45;

    /** A byte that a node holds counts as much as two that it receives, so that copies must earn their room. */
    private static final double BYTE_HELD = 2 * BYTE;

    private static final double UNKNOWN_STRIDES = 0.15;
    private static final double UNKNOWN_REPEATS = 50;

    private record Call(Instance callee, Map<Symbol, Double> arguments) {}

    private final Plan plan;
    private final int nodes;
    private final double traffic;
    private final Map<Call, Double> calls = new HashMap<>();
    private final Map<Symbol, Layout> lastLayouts = new HashMap<>();
    private final IdentityHashMap<Stmt, Double> statements = new IdentityHashMap<>();
    private double largestCopy;

    /** @param messages whether to count messages, or computation alone */
    CostModel(Plan plan, int nodes, boolean messages) {
        this.plan = plan;
        this.nodes = nodes;
        this.traffic = messages ? 1 : 0;
    }

    double time() {
        return call(new Call(plan.main(), Map.of()));
    }

    /** The price of the memory that a node needs for the arrays and their copies, once {@link #time} is known. */
    double room(Collection<Symbol> arrays) {
        Map<Symbol, Double> spreads = new HashMap<>();
        plan.instances()
                .forEach(instance -> instance.owned()
                        .forEach((array, layout) -> spreads.put(plan.commons().identity(array), spread(layout))));
        return BYTE_HELD * largestCopy
                + arrays.stream()
                        .mapToDouble(array -> BYTE_HELD
                                * (double) array.elements().orElse(0)
                                * array.type().bytes()
                                / spreads.getOrDefault(array, 1.0))
                        .sum();
    }

    /** One run of a statement of the main program, once {@link #time} is known. */
    double time(Stmt statement) {
        return statements.getOrDefault(statement, 0.0);
    }

    private double side(Axis axis) {
        return Math.pow(nodes, 1.0 / axis.grid().rank());
    }

    private double spread(Layout layout) {
        return layout.axes().stream()
                .mapToDouble(axis -> Math.min(side(axis), axis.extent()))
                .reduce(1, (a, b) -> a * b);
    }

    private double block(Axis axis) {
        return Math.ceil(axis.extent() / side(axis) - 1e-6);
    }

    /** The bounds of a node's block are those of one in the middle. */
    private double function(Expr.FunctionCall call) {
        boolean from = call.function().name().equals(Support.PREFIX + "FROM");
        if (!from && !call.function().name().equals(Support.PREFIX + "TO")) {
            return Double.NaN;
        }
        Axis axis = plan.axes()
                .get((int) Constants.integer(call.arguments().getFirst()).orElseThrow() - 1);
        return axis.lower() + Math.floor(side(axis) / 2) * block(axis) + (from ? 0 : block(axis) - 1);
    }

    private double call(Call call) {
        Double known = calls.get(call);
        if (known == null) {
            Estimates values = new Estimates(new HashMap<>(call.arguments()), this::function);
            known = steps(call.callee().unit(), call.callee().steps(), values, 1);
            calls.put(call, known);
        }
        return known;
    }

    private double steps(Unit unit, List<Step> steps, Estimates values, double repeats) {
        boolean alone = steps.stream()
                        .filter(step -> !(step.statement() instanceof Stmt.Comment))
                        .count()
                == 1;
        Map<Integer, Double> atLabels = new HashMap<>();
        double time = 0;
        for (Step step : steps) {
            double own = switch (step) {
                case Step.Define _ -> 0;
                case Region region -> region(unit, region, values, alone ? repeats : 1);
                case Step.Replicated replicated -> replicated(unit, replicated, values);
            };
            statements.put(step.statement(), own);
            time += own + traffic * remaps(step);
            if (step.statement() instanceof Stmt.Label label) {
                atLabels.put(label.label(), time);
            }
            for (Stmt inner : atLabels.isEmpty() ? List.<Stmt>of() : Program.all(List.of(step.statement()))) {
                for (int target : inner.targets()) {
                    // A jump back makes a loop.
                    Double start = atLabels.remove(target);
                    time += start == null ? 0 : (time - start) * UNKNOWN_REPEATS;
                }
            }
        }
        return time;
    }

    private double remaps(Step step) {
        double time = 0;
        for (Map.Entry<Symbol, Layout> use : step.layouts().entrySet()) {
            Layout last = use.getKey().isDummy() ? null : lastLayouts.put(use.getKey(), use.getValue());
            if (last != null && !last.equals(use.getValue())) {
                time += nodes * MESSAGE
                        + 2 * BYTE * last.elements() * use.getKey().type().bytes() / spread(last);
            }
        }
        return time;
    }

    private double replicated(Unit unit, Step.Replicated step, Estimates values) {
        Stmt statement = step.statement();
        double time = own(unit, statement, step, values);
        for (Step.Copy copy : step.copies()) {
            time += traffic * gather(copy.array(), copy.box(), step, values);
        }
        if (statement instanceof Stmt.If) {
            return time
                    + step.bodies().stream()
                                    .mapToDouble(body -> steps(unit, body, values, 1))
                                    .sum()
                            / 2;
        }
        if (step.bodies().isEmpty()) {
            return time;
        }
        double trips = statement instanceof Stmt.Do loop ? values.trips(loop) : UNKNOWN_REPEATS;
        Estimates inside = statement instanceof Stmt.Do loop
                ? values.with(loop.control().counter(), values.counter(loop, 0.5))
                : values;
        // Each iteration starts with the layouts that the one before left.
        Step.all(step.bodies().getFirst()).forEach(this::remaps);
        return time + trips * steps(unit, step.bodies().getFirst(), inside, trips);
    }

    /** The statement's own operations and calls. */
    private double own(Unit unit, Stmt statement, Step step, Estimates values) {
        double time = OPERATION
                * statement.expressions().stream()
                        .mapToInt(CostModel::operations)
                        .sum();
        for (Effects.Invocation call : plan.program().effects(unit, statement).calls()) {
            Instance callee = step.callees().get(call);
            if (callee != null) {
                Map<Symbol, Double> arguments = new HashMap<>();
                List<Symbol> dummies = callee.unit().signature().dummies();
                for (int i = 0; i < Math.min(dummies.size(), call.arguments().size()); i++) {
                    arguments.put(dummies.get(i), values.of(call.arguments().get(i)));
                }
                time += call(new Call(callee, arguments));
            }
        }
        if (statement instanceof Stmt.Assignment(Place _, Expr.Name(Symbol name), Expr value)
                && name.type().isInteger()
                && !Exprs.mentions(value, name::equals)) {
            values.values().put(name, values.of(value));
        }
        return time;
    }

    private static int operations(Expr value) {
        int own = switch (value) {
            case Expr.Binary _, Expr.Element _ -> 1;
            case Expr.IntrinsicCall _ -> 4;
            default -> 0;
        };
        return own + value.children().stream().mapToInt(CostModel::operations).sum();
    }

    private static Layout layout(Step step, Symbol array) {
        return Objects.requireNonNull(step.layouts().get(array));
    }

    private static double bytes(Symbol array, Box box, Layout layout, Estimates values) {
        return IntStream.range(0, layout.rank())
                .mapToDouble(d -> values.length(box, d, layout))
                .reduce(array.type().bytes(), (a, b) -> a * b);
    }

    private double rounds() {
        return Math.log(nodes) / Math.log(2);
    }

    private double gather(Symbol array, Box box, Step step, Estimates values) {
        Layout layout = layout(step, array);
        double bytes = bytes(array, box, layout, values);
        boolean oneOwner = IntStream.range(0, layout.rank())
                .allMatch(d -> layout.dimensions().get(d).axis() == null || values.length(box, d, layout) <= 1);
        return oneOwner
                ? rounds() * (MESSAGE + BYTE * bytes)
                : rounds() * MESSAGE + 4 * nodes * SUPPORT_CALL + 1.5 * BYTE * bytes;
    }

    /** The bytes of a box that one node has, for each subscript of one dimension. */
    private double face(Symbol array, Box box, int dimension, Layout layout, Estimates values) {
        double bytes = array.type().bytes();
        for (int d = 0; d < layout.rank(); d++) {
            Axis axis = layout.dimensions().get(d).axis();
            double length = values.length(box, d, layout);
            bytes *= d == dimension ? 1 : axis == null ? length : Math.min(length, block(axis));
        }
        return bytes;
    }

    private double region(Unit unit, Region region, Estimates values, double repeats) {
        double work = work(unit, region, region.statement(), values);
        double messages = 0;
        for (Region.Shift shift : region.shifts()) {
            Layout layout = layout(region, shift.array());
            for (int d = 0; d < layout.rank(); d++) {
                for (int width : List.of(shift.below().get(d), shift.above().get(d))) {
                    messages += width == 0
                            ? 0
                            : 2 * MESSAGE + BYTE * width * face(shift.array(), shift.box(), d, layout, values);
                }
            }
        }
        for (Region.Fetch fetch : region.fetches()) {
            Layout layout = layout(region, fetch.array());
            largestCopy = Math.max(largestCopy, bytes(fetch.array(), fetch.box(), layout, values));
            messages += fetch.personal()
                    ? (rounds() + partners(fetch.box(), layout, values)) * MESSAGE
                            + 4 * nodes * SUPPORT_CALL
                            + 1.5 * BYTE * bytes(fetch.array(), fetch.box(), layout, values)
                    : gather(fetch.array(), fetch.box(), region, values);
        }
        for (Region.Schedule schedule : region.schedules()) {
            Layout layout = layout(region, schedule.array());
            double held = layout.elements() * schedule.array().type().bytes() / spread(layout);
            messages += work / 4 + rounds() * MESSAGE + BYTE * held;
        }
        Region.Pipeline pipeline = region.pipeline();
        return work + (pipeline == null ? 0 : waiting(region, pipeline, work, values, repeats)) + traffic * messages;
    }

    private double partners(Box box, Layout layout, Estimates values) {
        double partners = 1;
        for (int d = 0; d < layout.rank(); d++) {
            Axis axis = layout.dimensions().get(d).axis();
            if (axis != null) {
                double length = values.length(box, d, layout);
                partners *= Math.min(side(axis), axis.isScattered() ? length : Math.ceil(length / block(axis)));
            }
        }
        return partners;
    }

    /** The time that a pipeline takes to fill, and its messages. Runs that follow each other at once fill it once. */
    private double waiting(Region region, Region.Pipeline pipeline, double work, Estimates values, double repeats) {
        Stmt.Do loop = (Stmt.Do) region.statement();
        double strips = pipeline.strip() == null
                ? 1
                : loop.body().stream()
                        .filter(Stmt.Do.class::isInstance)
                        .mapToDouble(inner -> Math.ceil(values.trips((Stmt.Do) inner) / Region.Pipeline.STRIP))
                        .reduce(1, Math::max);
        double stages = 1;
        double handOver = 0;
        for (Region.Stage stage : pipeline.stages()) {
            Layout layout = layout(region, stage.array());
            stages = side(Objects.requireNonNull(
                    layout.dimensions().get(stage.dimension()).axis()));
            handOver += traffic
                    * (2 * MESSAGE
                            + BYTE * face(stage.array(), stage.box(), stage.dimension(), layout, values) / strips);
        }
        double overlapping = region.shifts().isEmpty() && region.fetches().isEmpty() ? Math.max(1, repeats) : 1;
        return strips * handOver + (stages - 1) * (work / strips + handOver) / overlapping;
    }

    private double work(Unit unit, Region region, Stmt statement, Estimates values) {
        Region.Share share = region.shares().get(statement);
        double time = own(unit, statement, region, values);
        if (share != null) {
            time += (statement.bodies().isEmpty() ? SUPPORT_CALL / 3 : 0)
                    * share.guards().size();
            time += traffic * share.results().size() * rounds() * MESSAGE;
        }
        for (Reduction reduction : region.reductions().getOrDefault(statement, List.of())) {
            double bytes = (double) reduction.variable().elements().orElse(1)
                    * reduction.variable().type().bytes();
            time += traffic * rounds() * (MESSAGE + BYTE * bytes);
        }
        if (!(statement instanceof Stmt.Do loop)) {
            double inside = body(unit, region, statement, values);
            return time + inside * (statement instanceof Stmt.If ? 0.5 : UNKNOWN_REPEATS);
        }
        double trips = values.trips(loop);
        DoubleUnaryOperator at = fraction -> OPERATION
                + body(unit, region, loop, values.with(loop.control().counter(), values.counter(loop, fraction)));
        Region.Owner partition = share == null ? null : share.partition();
        if (partition == null || trips == 0) {
            return time + at.applyAsDouble(0.5) * (share != null && share.dealt() ? Math.ceil(trips / nodes) : trips);
        }
        Axis axis = partition.axis();
        if (axis.isScattered()) {
            int width = Math.max(1, axis.width());
            double own = Math.min(trips, trips / side(axis) + width / 2.0);
            return time + 2 * SUPPORT_CALL + own * (at.applyAsDouble(0.5) + SUPPORT_CALL / 3);
        }
        double stride = Math.abs(values.of(loop.control().step())
                * (double) partition.position().coefficient(loop.control().counter()));
        double own = Math.min(trips, Math.ceil(block(axis) / (stride >= 1 ? stride : 1)));
        double middle = own / trips / 2;
        // An innermost loop with local bounds has its start to pay for, and strides that the compiler does not know.
        boolean innermost = Program.all(loop.body()).stream().noneMatch(Stmt.Do.class::isInstance);
        time += innermost ? SUPPORT_CALL + own * UNKNOWN_STRIDES * at.applyAsDouble(middle) : 0;
        return time + own * Math.max(at.applyAsDouble(middle), at.applyAsDouble(1 - middle));
    }

    private double body(Unit unit, Region region, Stmt statement, Estimates values) {
        double time = 0;
        for (List<Stmt> body : statement.bodies()) {
            for (Stmt inner : body) {
                time += work(unit, region, inner, values);
            }
        }
        return time;
    }
}
