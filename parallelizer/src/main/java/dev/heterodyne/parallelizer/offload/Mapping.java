package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.analysis.Distribution;
import dev.heterodyne.parallelizer.analysis.IndexRange;
import dev.heterodyne.parallelizer.analysis.Interchange;
import dev.heterodyne.parallelizer.analysis.Judge;
import dev.heterodyne.parallelizer.analysis.Liveness;
import dev.heterodyne.parallelizer.analysis.Setting;
import dev.heterodyne.parallelizer.analysis.Verdict;
import dev.heterodyne.parallelizer.loop.Affine;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Assign;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes kernels of a parallel loop: finds the loops inside it that can be dimensions too, and which is to be first. */
final class Mapping {
    private static final int AXES = 3;
    /** A dimension with fewer iterations would leave most of a work-group idle. */
    private static final int SHORTEST_AXIS = 8;

    private final Predicate<Expr> onHost;

    /** @param onHost whether the host can evaluate a value when it launches a kernel */
    Mapping(Predicate<Expr> onHost) {
        this.onHost = onHost;
    }

    /** Kernels that do the loop's work when they are run in order. */
    List<Kernel> kernels(Loop loop, Verdict verdict, Setting setting) {
        Kernel whole = kernel(loop, verdict, setting);
        if (whole.levels().size() > 1 || !Interchange.isOrderless(verdict) || contiguity(loop) > 0) {
            return List.of(whole);
        }
        // Statements beside an inner loop keep it from being a dimension, so they get a kernel of their own.
        List<Loop> pieces = Distribution.byDepth(loop, setting);
        Function<Stmt, Setting> settings = setting.along(List.copyOf(pieces));
        List<Kernel> kernels = new ArrayList<>();
        for (Loop piece : pieces.size() > 1 ? pieces : List.<Loop>of()) {
            Setting own = settings.apply(piece);
            Kernel next = orderless(piece, own);
            if (next != null
                    && !kernels.isEmpty()
                    && kernels.getLast().levels().size() == 1
                    && next.levels().size() == 1) {
                next = orderless(
                        Distribution.rejoin(
                                kernels.removeLast().levels().getFirst().loop(), piece),
                        own);
            }
            if (next == null) {
                return List.of(whole);
            }
            kernels.add(next);
        }
        return kernels.size() > 1 ? kernels : List.of(whole);
    }

    private @Nullable Kernel orderless(Loop loop, Setting setting) {
        Verdict verdict = Judge.judge(loop, setting);
        return Interchange.isOrderless(verdict) ? kernel(loop, verdict, setting) : null;
    }

    private Kernel kernel(Loop root, Verdict verdict, Setting setting) {
        List<Variable> lastValues = verdict.privates().stream()
                .filter(copy -> copy.variable().isScalar() && copy.last() != Verdict.Last.UNUSED)
                .map(Verdict.Private::variable)
                .toList();
        boolean ordered = new Kernel(0, List.of(), List.of(), verdict.reductions(), lastValues, List.of()).isOrdered();
        List<Loop> nest = ordered ? List.of(root) : deepened(root, verdict, setting, List.of());
        List<Loop> byAxis = new ArrayList<>(nest.reversed());
        Loop contiguous = byAxis.stream()
                .max(Comparator.comparingInt(Mapping::contiguity))
                .orElseThrow();
        byAxis.removeIf(loop -> loop.index() == contiguous.index());
        byAxis.addFirst(contiguous);
        List<Kernel.Level> levels = new ArrayList<>();
        for (Loop loop : nest) {
            int axis = byAxis.stream().map(Loop::index).toList().indexOf(loop.index());
            Expr size = Objects.requireNonNull(size(loop, nest.subList(0, levels.size())));
            levels.add(new Kernel.Level(loop, axis < AXES ? axis : -1, size));
        }
        return new Kernel(
                root.site().line(),
                levels,
                nest.getLast().body(),
                verdict.reductions(),
                lastValues,
                privateArrays(verdict));
    }

    private static List<Verdict.Private> privateArrays(Verdict verdict) {
        return verdict.privates().stream()
                .filter(copy -> !copy.variable().isScalar())
                .toList();
    }

    /** The loops of a perfect nest of parallel loops that is equivalent to this one. */
    private List<Loop> deepened(Loop loop, Verdict verdict, Setting setting, List<Loop> outer) {
        List<Loop> around = Stream.concat(outer.stream(), Stream.of(loop)).toList();
        Loop inner = merged(loop, verdict, setting);
        if (inner == null || !Distribution.hasFixedBounds(inner)) {
            return List.of(loop);
        }
        Loop perfect = loop.with(List.of(inner));
        Setting inside = setting.within(perfect).apply(inner);
        Verdict own = Judge.judge(inner, inside);
        Expr size = size(inner, around);
        if (!own.isParallel()
                || !own.reductions().equals(verdict.reductions())
                || !privateArrays(own).equals(privateArrays(verdict))
                || size == null
                || (size instanceof Int count && count.value() < SHORTEST_AXIS)
                || !onHost.test(size)
                || Exprs.mayDivideByZero(size)
                || !Exprs.isInvariant(size, Stmts.changedBy(List.of(around.getFirst())))) {
            return List.of(loop);
        }
        List<Loop> nest = new ArrayList<>(deepened(inner, verdict, inside, around));
        nest.addFirst(loop.with(List.of(nest.getFirst())));
        return nest;
    }

    /** One loop that does what a body does, if the body is some scalar assignments and then loops with one header. */
    private static @Nullable Loop merged(Loop loop, Verdict verdict, Setting setting) {
        List<Stmt> lead = loop.body().stream()
                .takeWhile(statement -> statement instanceof Assign assign
                        && assign.target().variable().isScalar())
                .toList();
        List<Stmt> rest = loop.body().subList(lead.size(), loop.body().size());
        Function<Stmt, Setting> settings = setting.within(loop);
        Loop merged = null;
        for (Stmt statement : rest) {
            if (!(statement instanceof Loop inner)) {
                return null;
            }
            Verdict own = Judge.judge(inner, settings.apply(inner));
            boolean fits = rest.size() == 1
                    ? own.isParallel() && own.reductions().equals(verdict.reductions())
                    : Interchange.isOrderless(own)
                            && !settings.apply(inner).live().contains(inner.index());
            Loop next = fits ? inner : Interchange.hoist(inner, settings.apply(inner));
            merged = next == null || merged == null ? next : fused(merged, next, settings.apply(inner));
            if (merged == null) {
                return null;
            }
        }
        return merged == null || !maySink(lead, merged)
                ? null
                : merged.with(
                        Stream.concat(lead.stream(), merged.body().stream()).toList());
    }

    private static boolean maySink(List<Stmt> lead, Loop loop) {
        Set<Variable> assigned = Stmts.written(lead);
        return Collections.disjoint(Stmts.mentioned(lead), Stmts.written(List.of(loop)))
                && Collections.disjoint(Liveness.exposed(lead), assigned)
                && Stmts.evaluated(loop).stream().noneMatch(bound -> Exprs.mentions(bound, assigned::contains));
    }

    private static @Nullable Loop fused(Loop one, Loop other, Setting setting) {
        if (!Stmts.evaluated(one).equals(Stmts.evaluated(other))
                || one.index().type() != other.index().type()
                || (one.index() != other.index()
                        && Stmts.mentioned(List.of(other)).contains(one.index()))) {
            return null;
        }
        Loop fused = Distribution.rejoin(
                one, other.with(Stmts.substitute(other.body(), Map.of(other.index(), Ref.of(one.index())))));
        return Distribution.hasFixedBounds(fused) && Interchange.isOrderless(Judge.judge(fused, setting))
                ? fused
                : null;
    }

    /** The most iterations that a loop has for any values of the indices around it. */
    private static @Nullable Expr size(Loop loop, List<Loop> around) {
        List<IndexRange> ranges = around.stream().map(IndexRange::of).toList();
        if (!Exprs.isConstant(loop.step(), 1) || around.isEmpty()) {
            return IndexRange.extreme(Exprs.trips(loop), ranges, true);
        }
        Expr least = null;
        for (Expr last : alternatives(loop.last(), Operator.MIN)) {
            for (Expr first : alternatives(loop.first(), Operator.MAX)) {
                Expr most = IndexRange.extreme(Exprs.add(Exprs.subtract(last, first), 1), ranges, true);
                least = least == null ? most : most == null ? least : Exprs.min(least, most);
            }
        }
        return least;
    }

    private static List<Expr> alternatives(Expr bound, Operator operator) {
        return bound instanceof Binary binary && binary.operator() == operator
                ? Stream.concat(
                                alternatives(binary.left(), operator).stream(),
                                alternatives(binary.right(), operator).stream())
                        .toList()
                : List.of(bound);
    }

    /** How many more of a loop's references step through neighbouring elements than jump. */
    private static int contiguity(Loop loop) {
        int score = 0;
        for (Ref ref : Stmts.refs(loop.body())) {
            List<Expr> moving = ref.subscripts().stream()
                    .filter(subscript -> Exprs.mentions(subscript, loop.index()))
                    .toList();
            if (!moving.isEmpty()) {
                boolean neighbours = moving.equals(List.of(ref.subscripts().getLast()))
                        && Affine.of(moving.getFirst()).slope(loop.index()) instanceof Int slope
                        && Math.abs(slope.value()) == 1;
                score += neighbours ? 1 : -1;
            }
        }
        return score;
    }
}
