package dev.heterodyne.parallelizer.spmd.emit;

import dev.heterodyne.parallelizer.fortran.flow.Linear;
import dev.heterodyne.parallelizer.fortran.tree.Algebra;
import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import dev.heterodyne.parallelizer.spmd.plan.Region;
import dev.heterodyne.parallelizer.spmd.plan.Support;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the inspectors and executors of a region. A trial run lists the elements that a schedule's reads ask for, in the
 * order in which they are reached; the real run finds their values by counting along that list.
 */
final class Inspections {
    /** @param position how far along the list the run is */
    private record Buffers(Region.Schedule schedule, Symbol slots, Symbol values, Expr position) {}

    private final NodeUnit out;

    private final Calls calls;
    private final Set<Reuse> reuses;
    private final List<Buffers> made = new ArrayList<>();

    /** The schedule whose trial run is being written, with the flag that tells its two passes apart. */
    private @Nullable Buffers trial;

    private Expr listing = Code.FALSE;

    Inspections(NodeUnit out, Calls calls, Set<Reuse> reuses) {
        this.out = out;

        this.calls = calls;
        this.reuses = reuses;
    }

    boolean isTrial() {
        return trial != null;
    }

    private List<Buffers> active() {
        Buffers current = trial;
        return made.stream()
                .filter(buffers -> current == null
                        || buffers.equals(current)
                        || current.schedule().needs().contains(buffers.schedule()))
                .toList();
    }

    boolean executes(Stmt statement) {
        return trial == null || trial.schedule().executed().contains(statement);
    }

    boolean reaches(Stmt statement) {
        return executes(statement)
                || active().stream()
                        .anyMatch(buffers -> !reads(buffers, statement).isEmpty());
    }

    private static List<Region.Read> reads(Buffers buffers, Stmt statement) {
        return buffers.schedule().reads().stream()
                .filter(read -> read.equals(new Region.Read(statement, read.element())))
                .toList();
    }

    List<Stmt> rewind() {
        return active().stream()
                .map(buffers -> Code.assign(buffers.position(), Expr.of(0)))
                .toList();
    }

    /** What is done on reaching a statement: the positions move past its reads, which a trial run lists. */
    List<Stmt> pass(Stmt statement, UnaryOperator<Expr> values) {
        List<Stmt> code = new ArrayList<>();
        for (Buffers buffers : active()) {
            List<Region.Read> reads = reads(buffers, statement);
            if (!reads.isEmpty()) {
                code.add(Code.assign(buffers.position(), Algebra.plus(buffers.position(), Expr.of(reads.size()))));
            }
            for (Region.Read read : buffers.equals(trial) ? reads : List.<Region.Read>of()) {
                code.add(Code.when(listing, Code.assign(slot(buffers, read), offset(read.element(), values))));
            }
        }
        return code;
    }

    private Expr offset(Expr.Element element, UnaryOperator<Expr> values) {
        Linear offset = Linear.of(0);
        List<Layout.Extent> extents = calls.layout(element.array()).dimensions();
        for (int d = extents.size() - 1; d >= 0; d--) {
            offset = offset.times(extents.get(d).size())
                    .plus(Linear.of(values.apply(element.subscripts().get(d))))
                    .plus(-extents.get(d).lower());
        }
        return offset.toExpr();
    }

    private static Expr slot(Buffers buffers, Region.Read read) {
        List<Region.Read> reads = reads(buffers, read.statement());
        Expr back = Expr.of(reads.size() - 1L - reads.indexOf(read));
        return new Expr.Element(buffers.slots(), List.of(Algebra.minus(buffers.position(), back)));
    }

    /** The buffered value of a read, if a schedule serves it. */
    @Nullable
    Expr value(Region.Read read) {
        return made.stream()
                .filter(buffers -> buffers.schedule().reads().contains(read))
                .<Expr>map(buffers -> new Expr.Element(buffers.values(), List.of(slot(buffers, read))))
                .findFirst()
                .orElse(null);
    }

    /** The inspector, which runs only if its last result is out of date, and the executor. */
    List<Stmt> make(Region.Schedule schedule, Supplier<List<Stmt>> statement) {
        Symbol array = schedule.array();
        String name = array.name();
        Symbol slots = vector(name + "_SLOTS", Type.INTEGER);
        Symbol values = vector(name + "_VALUES", array.type());
        Symbol counts = vector(name + "_COUNTS", Type.INTEGER);
        Symbol given = vector(name + "_GIVEN", Type.INTEGER);
        Symbol wanted = vector(name + "_WANTED", Type.INTEGER);
        Symbol giving = out.declare(name + "_GIVING", Type.INTEGER);
        giving.setSaved(true);
        Expr distinct = out.integer(name + "_DISTINCT");
        Expr held = out.flag(name + "_HELD");
        Symbol pass = out.declare("PASS", Type.INTEGER);
        Buffers buffers = new Buffers(schedule, slots, values, out.integer(name + "_SLOT"));
        made.add(buffers);

        trial = buffers;
        listing = new Expr.Binary(Operator.EQ, Code.name(pass), Expr.of(2));
        List<Stmt> run = new ArrayList<>(List.of(Code.when(listing, allocate(slots, buffers.position()))));
        run.addAll(rewind());
        run.addAll(statement.get());
        trial = null;

        Reuse reuse = new Reuse(
                out.tables().newSchedule(),
                schedule.inputs().stream().map(Code::name).toList());
        reuses.add(reuse);
        Expr layout = out.tables().number(calls.layout(array));
        List<Stmt> inspector = List.of(
                Code.comment("The inspector counts, then lists, the reads of " + name + "."),
                Code.when(
                        held,
                        Stream.of(slots, values, counts, given)
                                .map(NodeUnit::deallocate)
                                .toList()),
                Code.loop(new Control(pass, Expr.of(1), Expr.of(2)), run),
                allocate(wanted, buffers.position()),
                allocate(counts, Algebra.times(Expr.of(2), Code.NODES)),
                Support.call(
                        "INSPECT",
                        layout,
                        buffers.position(),
                        Code.name(slots),
                        Code.name(wanted),
                        Code.name(counts),
                        distinct,
                        Code.name(giving)),
                allocate(values, distinct),
                allocate(given, Code.name(giving)),
                Support.call(
                        "REQUEST", layout, Code.name(wanted), Code.name(counts), Code.name(giving), Code.name(given)),
                NodeUnit.deallocate(wanted),
                Code.assign(held, Code.TRUE),
                Code.assign(reuse.ready(), Code.TRUE));
        return List.of(
                Code.when(Code.not(reuse.ready()), inspector),
                Code.typed(
                        "EXECUTE",
                        calls.part(array),
                        Code.name(counts),
                        Code.name(giving),
                        Code.name(given),
                        Code.name(values)));
    }

    private Symbol vector(String name, Type type) {
        return out.allocatable(out.declare(name, type), 1, true);
    }

    private static Stmt allocate(Symbol vector, Expr length) {
        return NodeUnit.allocate(vector, List.of(Dimension.upTo(length)));
    }
}
