package dev.heterodyne.parallelizer.spmd.emit;

import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.spmd.mapping.Axis;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import dev.heterodyne.parallelizer.spmd.plan.Box;
import dev.heterodyne.parallelizer.spmd.plan.Options;
import dev.heterodyne.parallelizer.spmd.plan.Reduction;
import dev.heterodyne.parallelizer.spmd.plan.Region;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Writes a region: first its messages, then its statement with each node kept to its own share. */
final class RegionWriter {
    private final UnitWriter writer;
    private final NodeUnit out;
    private final Region region;
    private final Calls calls;
    private final Inspections inspections;
    private final Shares shares;
    private final Map<Region.Read, Symbol> copies = new HashMap<>();

    /** For each scattered axis that selects the nodes here, the local subscript of its position. */
    private final Map<Axis, Expr> locals = new HashMap<>();

    RegionWriter(UnitWriter writer, NodeUnit out, Region region, Calls calls, Options options, Set<Reuse> reuses) {
        this.writer = writer;
        this.out = out;
        this.region = region;
        this.calls = calls;
        this.inspections = new Inspections(out, calls, reuses);
        this.shares = new Shares(out, writer.program(), writer.unit(), region, calls, locals, options);
    }

    List<Stmt> write() {
        List<Stmt> before = new ArrayList<>();
        List<Stmt> after = new ArrayList<>();
        region.shifts().forEach(shift -> shift(shift, before));
        for (Region.Fetch fetch : region.fetches()) {
            Layout layout = calls.layout(fetch.array());
            before.add(select(layout, fetch.box()));
            Symbol copy = out.copyOf(fetch.array(), Program.escapes(region.statement()), before, after);
            before.add(Code.typed(
                    fetch.personal() ? "FETCH" : "GATHER",
                    calls.part(fetch.array()),
                    out.tables().number(layout),
                    Code.name(copy)));
            fetch.reads().forEach(read -> copies.put(read, copy));
        }
        List<Stmt> work = new ArrayList<>();
        for (Region.Schedule schedule : region.schedules()) {
            work.addAll(inspections.make(schedule, () -> statement(region.statement())));
        }
        work.addAll(inspections.rewind());
        work.addAll(statement(region.statement()));
        return Stream.of(before, shares.hoisted(), work, after)
                .flatMap(List::stream)
                .toList();
    }

    private Stmt select(Layout layout, Box box) {
        return out.select(layout, box, bound -> calls.rewrite(bound, writer::copied));
    }

    private void shift(Region.Shift shift, List<Stmt> code) {
        Layout layout = calls.layout(shift.array());
        code.add(select(layout, shift.box()));
        for (int d = 0; d < layout.rank(); d++) {
            int below = shift.below().get(d);
            int above = shift.above().get(d);
            if (below + above > 0) {
                out.tables().needOverlap(layout, d, below, above);
                code.add(Code.typed(
                        "SHIFT",
                        calls.part(shift.array()),
                        out.tables().number(layout),
                        Expr.of(d + 1L),
                        Expr.of(below),
                        Expr.of(above)));
            }
        }
    }

    private List<Stmt> block(List<Stmt> statements) {
        return statements.stream()
                .flatMap(statement -> statement(statement).stream())
                .toList();
    }

    private List<Stmt> statement(Stmt statement) {
        if (!inspections.reaches(statement)) {
            return List.of();
        }
        List<Reduction> reductions =
                inspections.isTrial() ? List.of() : region.reductions().getOrDefault(statement, List.of());
        List<Stmt> code = new ArrayList<>();
        reductions.stream().filter(Reduction::isCounted).forEach(reduction -> code.add(startReduction(reduction)));
        Region.Share share = region.shares().get(statement);
        UnaryOperator<Expr> values = value -> calls.rewrite(value, references(statement));
        if (share == null) {
            code.addAll(core(statement));
        } else if (share.dividesLoop() && statement instanceof Stmt.Do loop) {
            code.addAll(shares.divide(loop, share, values, () -> block(loop.body()), !inspections.isTrial()));
        } else {
            code.addAll(shares.guard(share, values, () -> core(statement), !inspections.isTrial()));
        }
        reductions.forEach(reduction -> code.add(finishReduction(reduction)));
        return code;
    }

    private List<Stmt> core(Stmt statement) {
        List<Stmt> code =
                new ArrayList<>(inspections.pass(statement, value -> calls.rewrite(value, references(statement))));
        if (inspections.executes(statement)) {
            Stmt rewritten = shares.inStrip(statement, calls.rewrite(statement, references(statement)));
            rewritten = rewritten.mapBodies(this::block);
            Set<Axis> selecting = region.counted().get(statement);
            code.addAll(
                    selecting == null
                            ? writer.ending(rewritten)
                            : List.of(Code.when(shares.leads(selecting), rewritten)));
        }
        return code;
    }

    private Calls.References references(Stmt statement) {
        return (reference, inner) -> {
            if (!(reference instanceof Expr.Element element)
                    || !region.layouts().containsKey(element.array())) {
                return writer.copied(reference, inner);
            }
            Region.Read read = new Region.Read(statement, element);
            Expr buffered = inspections.value(read);
            if (buffered != null) {
                return buffered;
            }
            Symbol copy = copies.get(read);
            List<Expr> subscripts = new ArrayList<>();
            for (Layout.Extent extent : calls.layout(element.array()).dimensions()) {
                Axis axis = extent.axis();
                subscripts.add(
                        copy == null && axis != null && axis.isScattered()
                                ? Objects.requireNonNull(locals.get(axis))
                                : inner.apply(element.subscripts().get(subscripts.size())));
            }
            return new Expr.Element(
                    copy != null
                            ? copy
                            : Objects.requireNonNull(calls.part(element.array()).variable()),
                    subscripts);
        };
    }

    /** Node 0 brings the value from before, so that one node gives exactly the sequential result. */
    private Stmt startReduction(Reduction reduction) {
        Symbol variable = reduction.variable();
        Expr neutral = Expr.of(reduction.how() == '+' ? 0 : 1);
        return Code.when(Code.IS_OTHER_NODE, Code.assign(Code.name(variable), neutral));
    }

    private static Stmt finishReduction(Reduction reduction) {
        Symbol variable = reduction.variable();
        Expr how = new Expr.StringLiteral(String.valueOf(reduction.how()), false);
        return variable.isArray()
                ? Code.typed(
                        "COMBINE",
                        Code.name(variable),
                        Expr.of(variable.elements().orElseThrow()),
                        how)
                : Code.typed("REDUCE", Code.name(variable), how);
    }
}
