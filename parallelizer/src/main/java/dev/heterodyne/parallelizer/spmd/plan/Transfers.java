package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.flow.Exposure;
import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.flow.Linear;
import dev.heterodyne.parallelizer.fortran.flow.Liveness;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.print.Printer;
import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.mapping.Axis;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides how the values that a region reads reach the nodes. An element that the reader owns is always up to date. Any
 * other is sent before the region, which is right only if the region does not assign it before it is read.
 */
final class Transfers {
    /** A wider overlap area would cost more memory than a copy of the section. */
    private static final int WIDEST_OVERLAP = 16;

    /** @param distances how far from the reader's position it is, in each dimension; null if that is not fixed */
    private record Remote(
            RegionPlanner.Use use,
            RegionPlanner.Context context,
            boolean selects,
            @Nullable List<Integer> distances) {
        Symbol array() {
            return use.access().symbol();
        }

        Region.Read read() {
            return new Region.Read(use.statement(), use.element());
        }

        Box box(Hull hull) {
            return hull.box(use.element(), use.free(), use.layout());
        }
    }

    private final Planner planner;
    private final Program program;
    private final Unit unit;
    private final Stmt root;
    private final IdentityHashMap<Stmt, Region.Share> shares;
    private final List<Remote> remote = new ArrayList<>();
    private final List<Remote> piped = new ArrayList<>();
    private final List<Region.Shift> shifts = new ArrayList<>();
    private final List<Region.Fetch> fetches = new ArrayList<>();
    private List<Region.Schedule> schedules = List.of();

    Transfers(Planner planner, Unit unit, Stmt root, IdentityHashMap<Stmt, Region.Share> shares) {
        this.planner = planner;
        this.program = planner.program();
        this.unit = unit;
        this.root = root;
        this.shares = shares;
    }

    /** @param selects whether the value decides which nodes run its statement */
    void read(RegionPlanner.Use use, RegionPlanner.Context context, boolean selects) {
        List<Integer> distances = distances(use, context);
        if (distances == null || distances.stream().anyMatch(distance -> distance != 0)) {
            remote.add(new Remote(use, context, selects, distances));
        }
    }

    private static @Nullable List<Integer> distances(RegionPlanner.Use use, RegionPlanner.Context context) {
        List<Integer> distances = new ArrayList<>();
        for (Layout.Extent extent : use.layout().dimensions()) {
            Axis axis = extent.axis();
            Linear distance = Linear.of(0);
            if (axis != null) {
                Linear position = Linear.of(use.element().subscripts().get(distances.size()))
                        .plus(extent.offset());
                distance = context.owners().stream()
                        .filter(owner -> owner.axis().equals(axis))
                        .map(owner -> position.minus(owner.position()))
                        .findFirst()
                        .orElse(null);
                if (distance == null
                        || !distance.isConstant()
                        || Math.abs(distance.constant()) > (axis.isScattered() ? 0 : WIDEST_OVERLAP)) {
                    return null;
                }
            }
            distances.add((int) distance.constant());
        }
        return distances;
    }

    /** Why the reads cannot be served; null if they can. */
    @Nullable
    String finish() {
        List<Remote> early = new ArrayList<>();
        Set<Symbol> written = program.written(unit, root);
        for (Remote read : remote) {
            long along = along(read);
            if (along > 0
                    || !written.contains(read.array())
                    || !(root instanceof Stmt.Do loop)
                    || !program.loops(unit)
                            .mayFlow(loop, read.use().statement(), read.use().access())) {
                early.add(read);
            } else if (along < 0) {
                piped.add(read);
            } else {
                return "another node would have to send "
                        + Printer.expression(read.use().element()) + " while it runs";
            }
        }
        Inspectors inspectors = new Inspectors(program, unit, root, shares);
        early.stream().filter(Transfers::isIrregular).forEach(read -> inspectors.offer(read.read()));
        schedules = inspectors.schedules(planner.options().coalesce());
        Set<Region.Read> served = new HashSet<>();
        schedules.forEach(schedule -> served.addAll(schedule.reads()));
        for (Remote read : early) {
            List<Integer> distances = read.distances();
            if (distances != null) {
                shift(read, distances);
            } else if (served.add(read.read())) {
                fetch(read);
            }
        }
        return null;
    }

    /**
     * How far a read is ahead of the outermost loop, if that loop is divided into blocks and the read differs from the
     * reader's position in no other way; otherwise 0. What is ahead cannot have been assigned yet.
     */
    private long along(Remote read) {
        int dimension = pipelineDimension(read);
        List<Integer> distances = read.distances();
        return dimension < 0
                        || distances == null
                        || distances.stream().filter(distance -> distance != 0).count() > 1
                ? 0
                : distances.get(dimension) * direction();
    }

    private Region.@Nullable Owner partition() {
        Region.Share share = shares.get(root);
        return share == null ? null : share.partition();
    }

    private int pipelineDimension(Remote read) {
        Region.Owner partition = partition();
        List<Layout.Extent> extents = read.use().layout().dimensions();
        return IntStream.range(0, extents.size())
                .filter(d -> partition != null
                        && partition.axis().equals(extents.get(d).axis()))
                .findFirst()
                .orElse(-1);
    }

    private long direction() {
        Region.Owner partition = partition();
        return partition != null && root instanceof Stmt.Do loop
                ? Long.signum(partition.position().coefficient(loop.control().counter())
                        * Constants.integer(loop.control().step()).orElse(0))
                : 0;
    }

    private static boolean isIrregular(Remote read) {
        Hull hull = read.context().all();
        return read.distances() == null
                && !read.selects()
                && read.use().free() == 0
                && read.use().owners().stream()
                        .anyMatch(owner -> hull.bound(owner.position(), false) == null
                                || hull.bound(owner.position(), true) == null);
    }

    private void shift(Remote read, List<Integer> distances) {
        Box box = read.box(read.context().all());
        List<Integer> below =
                distances.stream().map(distance -> Math.max(0, -distance)).toList();
        List<Integer> above =
                distances.stream().map(distance -> Math.max(0, distance)).toList();
        for (int i = 0; i < shifts.size() && planner.options().coalesce(); i++) {
            Region.Shift other = shifts.get(i);
            if (other.array().equals(read.array())) {
                shifts.set(
                        i,
                        new Region.Shift(
                                read.array(),
                                other.box().union(box, read.use().layout()),
                                widest(below, other.below()),
                                widest(above, other.above())));
                return;
            }
        }
        shifts.add(new Region.Shift(read.array(), box, below, above));
    }

    private static List<Integer> widest(List<Integer> a, List<Integer> b) {
        return IntStream.range(0, a.size())
                .mapToObj(d -> Math.max(a.get(d), b.get(d)))
                .toList();
    }

    private void fetch(Remote read) {
        Box box = read.box(read.context().own());
        Box all = read.box(read.context().all());
        // A single row or column is broadcast sooner than the nodes could tell each other their parts of it.
        boolean personal = !box.equals(all) && !isSlice(all, read.use().layout());
        box = personal ? box : all;
        for (int i = 0; i < fetches.size() && planner.options().coalesce(); i++) {
            Region.Fetch other = fetches.get(i);
            if (other.array().equals(read.array()) && other.box().isNear(box)) {
                List<Region.Read> reads = new ArrayList<>(other.reads());
                reads.add(read.read());
                Box both = other.box().union(box, read.use().layout());
                fetches.set(i, new Region.Fetch(read.array(), both, personal || other.personal(), reads));
                return;
            }
        }
        fetches.add(new Region.Fetch(read.array(), box, personal, List.of(read.read())));
    }

    private static boolean isSlice(Box box, Layout layout) {
        return IntStream.range(0, layout.rank())
                .allMatch(d -> layout.dimensions().get(d).axis() == null
                        || box.lower().get(d).equals(box.upper().get(d)));
    }

    List<Region.Shift> shifts() {
        return shifts;
    }

    List<Region.Fetch> fetches() {
        return fetches;
    }

    List<Region.Schedule> schedules() {
        return schedules;
    }

    Region.@Nullable Pipeline pipeline(Set<Symbol> distributed, Set<Symbol> reduced) {
        if (piped.isEmpty()) {
            return null;
        }
        Stmt.Do inner = stripped(distributed, reduced);
        Symbol strip = inner == null ? null : new Symbol("STRIP", Place.NOWHERE, Symbol.Kind.VARIABLE, Type.INTEGER);
        Map<Symbol, Region.Stage> stages = new LinkedHashMap<>();
        for (Remote read : piped) {
            Hull hull = read.context().all();
            if (inner != null && strip != null) {
                Linear first = Linear.of(new Expr.Name(strip));
                hull = hull.limited(inner.control().counter(), first, first.plus(Region.Pipeline.STRIP - 1L));
            }
            stages.merge(
                    read.array(),
                    new Region.Stage(
                            read.array(), read.box(hull), pipelineDimension(read), (int) (-along(read) * direction())),
                    (a, b) -> new Region.Stage(
                            a.array(),
                            a.box().union(b.box(), read.use().layout()),
                            a.dimension(),
                            Math.abs(a.reach()) > Math.abs(b.reach()) ? a.reach() : b.reach()));
        }
        return new Region.Pipeline(List.copyOf(stages.values()), strip);
    }

    /** The inner loop, if the nest may be run for one strip of it after another. */
    private Stmt.@Nullable Do stripped(Set<Symbol> distributed, Set<Symbol> reduced) {
        Stmt.Do outer = (Stmt.Do) root;
        List<Stmt> body = outer.body().stream()
                .filter(statement -> !(statement instanceof Stmt.Comment))
                .toList();
        if (body.size() != 1 || !(body.getFirst() instanceof Stmt.Do inner) || !schedules.isEmpty()) {
            return null;
        }
        Set<Symbol> written = program.written(unit, root);
        Set<Symbol> carried = Exposure.of(program, unit, inner.body()).exposed();
        Liveness liveness = program.liveness(unit);
        boolean rectangular = Stream.of(outer, inner)
                .flatMap(loop -> loop.expressions().stream())
                .allMatch(bound -> Exprs.isHarmless(bound) && !Exprs.mentions(bound, written::contains));
        boolean independent = written.stream()
                .allMatch(variable -> distributed.contains(variable)
                        || reduced.contains(variable)
                        || (!liveness.isLiveAfter(root, variable)
                                && (!carried.contains(variable)
                                        || variable.equals(outer.control().counter())
                                        || variable.equals(inner.control().counter()))));
        return rectangular
                        && independent
                        && !shares.containsKey(inner)
                        && Constants.integer(inner.control().step()).orElse(0) == 1
                        && inner.control().counter().type().equals(Type.INTEGER)
                        && program.loops(unit).mayInterchange(outer)
                ? inner
                : null;
    }
}
