package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.loop.Affine;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of an array that a region uses, as the host is to work it out before the region runs.
 *
 * @param around the loops and conditionals to do that in, outermost first and with empty bodies
 * @param sure false if the access depends on a condition that the host does not evaluate
 * @param lows elements among which is the first; the last is among {@code highs}
 */
record Touch(List<Stmt> around, Variable array, boolean writes, boolean sure, List<Ref> lows, List<Ref> highs) {
    /** All guards share one site, so that equal guards are equal records. */
    static final Site SITE = new Site(0, null);

    static If guard(Expr condition) {
        return new If(SITE, condition, List.of(), List.of());
    }

    static Touch whole(Variable array, boolean writes) {
        List<Variable.Dimension> dimensions = array.dimensions();
        var first = new Ref(
                array, dimensions.stream().map(Variable.Dimension::lower).toList());
        var last = new Ref(
                array, dimensions.stream().map(Variable.Dimension::upper).toList());
        return new Touch(List.of(), array, writes, true, List.of(first), List.of(last));
    }

    boolean hasLoops() {
        return around.stream().anyMatch(Loop.class::isInstance);
    }

    /**
     * The same with as few loops as can be. An address that is linear in an index is at its extremes in the first and
     * the last iteration.
     *
     * @param byRows whether each value of the first subscript needs a touch of its own
     */
    Touch collapsed(boolean byRows) {
        Touch touch = this;
        for (int at = around.size() - 1; at >= 0; at--) {
            if (touch.around.get(at) instanceof Loop loop) {
                Touch without = touch.without(at, loop, byRows);
                touch = without != null ? without : touch;
            }
        }
        return touch;
    }

    private @Nullable Touch without(int at, Loop written, boolean byRows) {
        Loop loop = written;
        List<Stmt> inside = new ArrayList<>();
        for (Stmt frame : around.subList(at + 1, around.size())) {
            if (Stmts.evaluated(frame).stream().noneMatch(value -> Exprs.mentions(value, written.index()))) {
                inside.add(frame);
            } else {
                loop = frame instanceof If guard ? narrowed(loop, guard.condition()) : null;
                if (loop == null) {
                    return null;
                }
            }
        }
        if (byRows && Exprs.mentions(lows.getFirst().subscripts().getFirst(), loop.index())) {
            return null;
        }
        List<Ref> newLows = ends(lows, loop, false);
        List<Ref> newHighs = ends(highs, loop, true);
        if (newLows.isEmpty() || newHighs.isEmpty()) {
            return null;
        }
        List<Stmt> frames = new ArrayList<>(around.subList(0, at));
        frames.add(guard(Exprs.isWithin(loop, loop.first())));
        frames.addAll(inside);
        return new Touch(frames, array, writes, sure, newLows, newHighs);
    }

    /** The iterations of a loop in which a comparison of its index holds, if they are a range. */
    private static @Nullable Loop narrowed(Loop loop, Expr condition) {
        if (!(condition instanceof Binary(Operator operator, Expr left, Expr right, Type _))
                || operator.precedence() != Operator.LESS.precedence()
                || !(loop.step() instanceof Int step && Math.abs(step.value()) == 1)
                || Exprs.contains(
                        condition,
                        part -> part.type().isFloat() || (part.type().isUnsigned() && !(part instanceof Ref)))
                || Exprs.mentions(condition, variable -> !variable.isScalar())) {
            return null;
        }
        boolean less = operator == Operator.LESS || operator == Operator.LESS_EQUAL;
        Expr gap = less ? Exprs.subtract(right, left) : Exprs.subtract(left, right);
        Expr slack = Exprs.add(gap, operator == Operator.LESS || operator == Operator.GREATER ? -1 : 0);
        if (!(Affine.of(slack).slope(loop.index()) instanceof Int slope)
                || Math.abs(slope.value()) != 1
                || Exprs.mayFault(slack)) {
            return null;
        }
        Expr rest = Exprs.subtract(slack, Exprs.multiply(slope, Ref.of(loop.index())));
        UnaryOperator<Expr> clamp =
                end -> slope.value() > 0 ? Exprs.max(end, Exprs.subtract(Exprs.ZERO, rest)) : Exprs.min(end, rest);
        boolean atFirst = slope.value() == step.value();
        return new Loop(
                SITE,
                loop.index(),
                atFirst ? clamp.apply(loop.first()) : loop.first(),
                atFirst ? loop.last() : clamp.apply(loop.last()),
                loop.step(),
                List.of());
    }

    /** The elements at whichever ends of a loop may be highest or lowest. Empty if some subscript is not linear. */
    private static List<Ref> ends(List<Ref> elements, Loop loop, boolean highest) {
        Expr lastIndex = Exprs.indexAt(loop, Exprs.add(Exprs.trips(loop), -1));
        Set<Ref> ends = new LinkedHashSet<>();
        for (Ref element : elements) {
            List<Expr> slopes = new ArrayList<>();
            for (Expr subscript : element.subscripts()) {
                Expr slope = Affine.of(subscript).slope(loop.index());
                if (slope == null) {
                    return List.of();
                }
                slopes.add(slope);
            }
            Expr leading = slopes.stream()
                    .filter(slope -> !Exprs.isConstant(slope, 0))
                    .findFirst()
                    .orElse(Exprs.ONE);
            int rising = Exprs.sign(leading) * Exprs.sign(loop.step());
            if (rising == 0 || (rising < 0) == highest) {
                ends.add(at(element, loop.index(), loop.first()));
            }
            if (rising == 0 || (rising > 0) == highest) {
                ends.add(at(element, loop.index(), lastIndex));
            }
        }
        return List.copyOf(ends);
    }

    private static Ref at(Ref element, Variable index, Expr value) {
        return (Ref) Exprs.substitute(element, Map.of(index, value));
    }

    /** One touch for both, if they differ only in their elements. */
    @Nullable
    Touch joined(Touch other, boolean byRows) {
        if (!around.equals(other.around)
                || array != other.array
                || writes != other.writes
                || sure != other.sure
                || (byRows
                        && !lows.getFirst()
                                .subscripts()
                                .getFirst()
                                .equals(other.lows.getFirst().subscripts().getFirst()))) {
            return null;
        }
        return new Touch(
                around, array, writes, sure, outermost(lows, other.lows, -1), outermost(highs, other.highs, 1));
    }

    private static List<Ref> outermost(List<Ref> some, List<Ref> others, int side) {
        List<Ref> all = Stream.concat(some.stream(), others.stream()).distinct().toList();
        List<Ref> kept = all.stream()
                .filter(one -> all.stream().noneMatch(other -> order(one, other) == -side))
                .toList();
        return kept.isEmpty() ? all : kept;
    }

    /** The sign of the distance between two elements, or zero if it is not known. */
    private static int order(Ref one, Ref other) {
        for (int i = 0; i < one.subscripts().size(); i++) {
            Affine distance = Affine.of(one.subscripts().get(i))
                    .minus(Affine.of(other.subscripts().get(i)));
            if (!distance.equals(Affine.of(0))) {
                return distance.isConstant() ? Long.signum(distance.constant()) : 0;
            }
        }
        return 0;
    }
}
