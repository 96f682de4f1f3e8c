package dev.heterodyne.parallelizer.spmd.emit;

import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.flow.Linear;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Algebra;
import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.mapping.Axis;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import dev.heterodyne.parallelizer.spmd.plan.Options;
import dev.heterodyne.parallelizer.spmd.plan.Region;
import dev.heterodyne.parallelizer.spmd.plan.Support;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Writes the guards and the local loop bounds that keep each node to its share of a region. */
final class Shares {
    private final NodeUnit out;
    private final Program program;
    private final Unit unit;
    private final Region region;
    private final Calls calls;
    private final Map<Axis, Expr> locals;
    private final Options options;

    /** What is the same throughout the region, and is computed once before it. */
    private final List<Stmt> hoisted = new ArrayList<>();

    private final Map<Expr, Expr> computed = new HashMap<>();
    private final IdentityHashMap<Stmt, Control> strips = new IdentityHashMap<>();

    Shares(
            NodeUnit out,
            Program program,
            Unit unit,
            Region region,
            Calls calls,
            Map<Axis, Expr> locals,
            Options options) {
        this.out = out;
        this.program = program;
        this.unit = unit;
        this.region = region;
        this.calls = calls;
        this.locals = locals;
        this.options = options;
    }

    List<Stmt> hoisted() {
        return hoisted;
    }

    private boolean isSteady(List<Expr> values, Stmt within) {
        Set<Symbol> changed = program.written(unit, within);
        return values.stream()
                .allMatch(value -> Exprs.isHarmless(value)
                        && !Exprs.mentions(
                                value,
                                name -> changed.contains(name)
                                        || !name.equals(unit.symbols().get(name.name()))));
    }

    /** A variable that holds the value, which is computed before the region if its arguments allow. */
    private Expr compute(String name, Expr value, List<Expr> arguments, List<Stmt> here) {
        boolean steady = isSteady(arguments, region.statement());
        Expr known = steady ? computed.get(value) : null;
        if (known == null) {
            known = Code.name(out.declare(name, value.type()));
            (steady ? hoisted : here).add(Code.assign(known, value));
        }
        if (steady) {
            computed.put(value, known);
        }
        return known;
    }

    /** Whether this is the one node that counts among those that share its coordinates on the axes. */
    Expr leads(Set<Axis> axes) {
        Expr first = axes.stream()
                .map(axis -> Support.integer("ALONG", out.tables().number(axis)))
                .reduce(Expr.of(0), Algebra::plus);
        Expr leads = new Expr.Binary(Operator.EQ, Code.ME, first);
        return axes.isEmpty() ? leads : compute("I_LEAD", leads, List.of(), hoisted);
    }

    /** @param finish whether to hand out results, which a trial run does not */
    List<Stmt> guard(Region.Share share, UnaryOperator<Expr> values, Supplier<List<Stmt>> body, boolean finish) {
        List<Stmt> code = new ArrayList<>();
        List<Stmt> after = finish ? broadcasts(share, share.guards(), values, code) : List.of();
        code.addAll(guarded(share, values, body));
        code.addAll(after);
        return code;
    }

    private List<Stmt> broadcasts(
            Region.Share share, List<Region.Owner> last, UnaryOperator<Expr> values, List<Stmt> before) {
        if (share.results().isEmpty()) {
            return List.of();
        }
        Expr root = out.integer("OWNER");
        before.add(Code.assign(
                root,
                last.stream()
                        .map(owner ->
                                Support.integer("NODE_OF", out.tables().number(owner.axis()), position(owner, values)))
                        .reduce(Expr.of(0), Algebra::plus)));
        return share.results().stream()
                .map(result -> Code.typed("BROADCAST", Code.name(result), root))
                .toList();
    }

    private static Expr position(Region.Owner owner, UnaryOperator<Expr> values) {
        return values.apply(Support.argument(owner.position()));
    }

    private List<Stmt> guarded(Region.Share share, UnaryOperator<Expr> values, Supplier<List<Stmt>> body) {
        return guarded(share.guards(), values, body);
    }

    private List<Stmt> guarded(List<Region.Owner> guards, UnaryOperator<Expr> values, Supplier<List<Stmt>> body) {
        List<Expr> tests = new ArrayList<>();
        List<Stmt> inside = new ArrayList<>();
        List<Expr> positions =
                guards.stream().map(owner -> position(owner, values)).toList();
        for (int k = 0; k < guards.size(); k++) {
            Axis axis = guards.get(k).axis();
            Expr position = positions.get(k);
            Expr mine = Support.function("MINE", Type.LOGICAL, out.tables().number(axis), position);
            boolean repeated =
                    !region.statement().bodies().isEmpty() && isSteady(List.of(position), region.statement());
            tests.add(repeated ? compute("MINE", mine, List.of(), hoisted) : mine);
            if (axis.isScattered()) {
                Expr local = Support.integer("LOCAL", out.tables().number(axis), position);
                locals.put(axis, compute("LOCAL", local, List.of(position), inside));
            }
        }
        inside.addAll(body.get());
        return tests.stream()
                .reduce((a, b) -> new Expr.Binary(Operator.AND, a, b))
                .map(test -> List.of(Code.when(test, inside)))
                .orElse(inside);
    }

    List<Stmt> divide(
            Stmt.Do loop, Region.Share share, UnaryOperator<Expr> values, Supplier<List<Stmt>> body, boolean finish) {
        List<Stmt> code = new ArrayList<>();
        Symbol counter = loop.control().counter();
        Control all = loop.control().map(bound -> {
            Expr value = Expr.convert(values.apply(bound), Type.INTEGER);
            if (isSteady(List.of(value), loop)) {
                return value;
            }
            Expr kept = out.integer(counter.name() + "_BOUND");
            code.add(Code.assign(kept, value));
            return kept;
        });
        Expr beyond = Support.integer("AFTER", all.first(), all.last(), all.step());
        Region.Owner partition = share.partition();
        List<Stmt> after = List.of();
        if (partition == null) {
            code.addAll(deal(loop, all, body.get()));
        } else {
            Linear lastIteration = Linear.of(beyond).minus(Linear.of(all.step()));
            List<Region.Owner> last = new ArrayList<>(share.guards());
            last.add(new Region.Owner(partition.axis(), at(partition, counter, lastIteration)));
            after = finish ? broadcasts(share, last, values, code) : after;
            Supplier<List<Stmt>> own = () -> guarded(share, values, () -> partition(all, partition, body));
            Region.Pipeline pipeline = region.pipeline();
            code.addAll(
                    finish && pipeline != null && loop.equals(region.statement())
                            ? pipeline(loop, pipeline, own)
                            : own.get());
        }
        code.addAll(after);
        if (share.keepsCounter()) {
            code.add(Code.assign(Code.name(counter), beyond));
        }
        return code;
    }

    private static Linear at(Region.Owner partition, Symbol counter, Linear value) {
        return partition
                .position()
                .without(counter)
                .plus(value.times(partition.position().coefficient(counter)));
    }

    private List<Stmt> partition(Control all, Region.Owner partition, Supplier<List<Stmt>> body) {
        Symbol counter = all.counter();
        Expr axis = out.tables().number(partition.axis());
        long scale = partition.position().coefficient(counter);
        Linear rest = partition.position().without(counter);
        List<Stmt> code = new ArrayList<>();
        if (!partition.axis().isScattered()) {
            Expr first = out.integer(counter.name() + "_FIRST");
            Expr last = out.integer(counter.name() + "_LAST");
            List<Expr> arguments = new ArrayList<>(List.of(axis, Expr.of(scale), Support.argument(rest)));
            arguments.addAll(all.expressions());
            // A step that is a variable may be zero when the loop is not reached.
            boolean early = isSteady(arguments, region.statement())
                    && Constants.integer(all.step()).isPresent();
            List<Stmt> where = early ? hoisted : code;
            arguments.addAll(List.of(first, last));
            where.add(Support.call("BOUNDS", arguments));
            code.add(Code.loop(new Control(counter, first, last, all.step()), body.get()));
            return code;
        }
        long direction = scale * Constants.integer(all.step()).orElse(0);
        if (Math.abs(direction) != 1) {
            return List.of(Code.loop(all, guarded(List.of(partition), UnaryOperator.identity(), body)));
        }
        Linear lowest = at(partition, counter, Linear.of(direction > 0 ? all.first() : all.last()));
        Linear highest = at(partition, counter, Linear.of(direction > 0 ? all.last() : all.first()));
        Expr start = Support.argument(lowest);
        Expr end = Support.argument(highest.plus(1));
        Expr low = compute(counter.name() + "_LOW", Support.integer("LOCAL", axis, start), List.of(start), code);
        Expr high = compute(
                counter.name() + "_HIGH",
                Algebra.plus(Support.integer("LOCAL", axis, end), Expr.of(-1)),
                List.of(end),
                code);
        Symbol local = out.declare(counter.name() + "_LOCAL", Type.INTEGER);
        locals.put(partition.axis(), Code.name(local));
        List<Stmt> inside = new ArrayList<>(body.get());
        if (needs(inside, counter)) {
            Linear global = Linear.of(Support.integer("GLOBAL", axis, Code.name(local)));
            inside.addFirst(Code.assign(
                    Code.name(counter), global.minus(rest).times(scale).toExpr()));
        }
        code.add(Code.loop(
                direction > 0 ? new Control(local, low, high) : new Control(local, high, low, Expr.of(-1)), inside));
        return code;
    }

    private boolean needs(List<Stmt> body, Symbol counter) {
        return program.storage(unit).slots().containsKey(counter)
                || Program.all(body).stream()
                        .flatMap(statement -> statement.expressions().stream())
                        .anyMatch(value -> Exprs.mentions(value, counter::equals) || Exprs.hasCall(value));
    }

    /** Nodes take iterations in turn; or, where these differ in cost, from the load-balancing library. */
    private List<Stmt> deal(Stmt.Do loop, Control all, List<Stmt> body) {
        Symbol counter = all.counter();
        if (!options.libraries() || !isUneven(loop) || !Algebra.is(all.step(), 1)) {
            Expr first = Algebra.plus(all.first(), Algebra.times(Code.ME, all.step()));
            return List.of(
                    Code.loop(new Control(counter, first, all.last(), Algebra.times(Code.NODES, all.step())), body));
        }
        Expr first = out.integer(counter.name() + "_FIRST");
        Expr last = out.integer(counter.name() + "_LAST");
        return List.of(
                Support.call("BALANCE", all.first(), all.last()),
                new Stmt.DoWhile(
                        loop.place(),
                        Support.function("MORE", Type.LOGICAL, first, last),
                        List.of(Code.loop(new Control(counter, first, last), body))));
    }

    private boolean isUneven(Stmt.Do loop) {
        return Program.all(loop.body()).stream()
                .anyMatch(inner -> inner instanceof Stmt.DoWhile
                        || !inner.targets().isEmpty()
                        || !program.effects(unit, inner).calls().isEmpty()
                        || (inner instanceof Stmt.Do && !isSteady(inner.expressions(), loop)));
    }

    private List<Stmt> pipeline(Stmt.Do loop, Region.Pipeline pipeline, Supplier<List<Stmt>> own) {
        Symbol strip = pipeline.strip();
        if (strip == null) {
            return stages(pipeline, UnaryOperator.identity(), own.get());
        }
        Stmt.Do inner = (Stmt.Do) loop.body().stream()
                .filter(Stmt.Do.class::isInstance)
                .findFirst()
                .orElseThrow();
        Control whole = inner.control().map(bound -> Expr.convert(bound, Type.INTEGER));
        Symbol start = out.declare(whole.counter().name() + "_STRIP", Type.INTEGER);
        Expr end = Algebra.plus(Code.name(start), Expr.of(Region.Pipeline.STRIP - 1L));
        Expr last = out.integer(whole.counter().name() + "_LAST");
        strips.put(inner, new Control(whole.counter(), Code.name(start), last));
        List<Stmt> body = new ArrayList<>(List.of(Code.assign(last, Support.integer("MIN", end, whole.last()))));
        body.addAll(stages(
                pipeline,
                bound -> bound.rewrite(part -> part.equals(Code.name(strip)) ? Code.name(start) : part),
                own.get()));
        return List.of(
                Code.loop(new Control(start, whole.first(), whole.last(), Expr.of(Region.Pipeline.STRIP)), body));
    }

    /** A loop with the bounds of one strip, if it is the one that is cut into strips. */
    Stmt inStrip(Stmt original, Stmt rewritten) {
        Control strip = strips.get(original);
        return strip == null ? rewritten : Code.loop(strip, rewritten.bodies().getFirst());
    }

    private List<Stmt> stages(Region.Pipeline pipeline, UnaryOperator<Expr> bounds, List<Stmt> work) {
        List<Stmt> code = new ArrayList<>();
        for (String routine : List.of("AWAIT", "PASS")) {
            for (Region.Stage stage : pipeline.stages()) {
                Layout layout = calls.layout(stage.array());
                out.tables()
                        .needOverlap(
                                layout, stage.dimension(), Math.max(0, stage.reach()), Math.max(0, -stage.reach()));
                code.add(out.select(layout, stage.box(), bounds));
                code.add(Code.typed(
                        routine,
                        calls.part(stage.array()),
                        out.tables().number(layout),
                        Expr.of(stage.dimension() + 1L),
                        Expr.of(stage.reach())));
            }
            code.addAll(routine.equals("AWAIT") ? work : List.of());
        }
        return code;
    }
}
