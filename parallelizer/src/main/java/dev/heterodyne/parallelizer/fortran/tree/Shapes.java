package dev.heterodyne.parallelizer.fortran.tree;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;

/** The extents of array expressions, and their single elements. */
public final class Shapes {
    private Shapes() {}

    /** The extent of each dimension of the value. One that comes out negative means zero. */
    public static List<Expr> extents(Expr array, Place place) {
        if (array.rank() == 0) {
            return List.of();
        }
        return switch (array) {
            case Expr.Name(Symbol symbol) -> extents(whole(symbol), place);
            case Expr.ArrayConstructor(List<Expr> items) -> List.of(Expr.of(items.size()));
            case Expr.Section(Symbol symbol, List<Expr> subscripts) -> {
                List<Expr> extents = new ArrayList<>();
                for (int i = 0; i < subscripts.size(); i++) {
                    if (subscripts.get(i) instanceof Expr.Range range) {
                        Dimension dimension = symbol.dimensions().get(i);
                        Expr last = range.last() != null ? range.last() : dimension.upper();
                        if (last == null) {
                            throw place.error("the size of " + symbol + " is assumed, so it needs an upper bound here");
                        }
                        extents.add(Algebra.trips(first(range, dimension), last, step(range)));
                    } else {
                        extents.addAll(extents(subscripts.get(i), place));
                    }
                }
                yield extents;
            }
            default ->
                extents(
                        array.children().stream()
                                .filter(child -> child.rank() > 0)
                                .findFirst()
                                .orElseThrow(),
                        place);
        };
    }

    /**
     * The element at the given position in each dimension, counted from 0. A scalar stays as it is. The element of an
     * array constructor has no expression, so constructors must have been put in variables.
     */
    public static Expr element(Expr array, List<Expr> positions) {
        if (array.rank() == 0) {
            return array;
        }
        return switch (array) {
            case Expr.Name(Symbol symbol) -> element(whole(symbol), positions);
            case Expr.ArrayConstructor _ -> throw new IllegalArgumentException("an array constructor");
            case Expr.Section(Symbol symbol, List<Expr> subscripts) -> {
                Iterator<Expr> position = positions.iterator();
                List<Expr> chosen = new ArrayList<>();
                for (Expr subscript : subscripts) {
                    Dimension dimension = symbol.dimensions().get(chosen.size());
                    chosen.add(
                            subscript instanceof Expr.Range range
                                    ? Algebra.plus(Algebra.times(position.next(), step(range)), first(range, dimension))
                                    : subscript.rank() > 0 ? element(subscript, List.of(position.next())) : subscript);
                }
                yield new Expr.Element(symbol, chosen);
            }
            default -> array.mapChildren(child -> element(child, positions));
        };
    }

    /** Refuses two arrays that are known to differ in shape. A scalar goes with any. */
    public static void requireConformable(Expr a, Expr b, Place place) {
        if (a.rank() == 0 || b.rank() == 0) {
            return;
        }
        if (a.rank() != b.rank()) {
            throw place.error("arrays of " + a.rank() + " and " + b.rank() + " dimensions do not conform");
        }
        List<Expr> left = extents(a, place);
        List<Expr> right = extents(b, place);
        for (int i = 0; i < left.size(); i++) {
            OptionalLong x = Constants.integer(left.get(i));
            OptionalLong y = Constants.integer(right.get(i));
            if (x.isPresent() && y.isPresent() && Math.max(0, x.getAsLong()) != Math.max(0, y.getAsLong())) {
                throw place.error("arrays of " + x.getAsLong() + " and " + y.getAsLong() + " elements in dimension "
                        + (i + 1) + " do not conform");
            }
        }
    }

    private static Expr whole(Symbol array) {
        return new Expr.Section(array, Collections.nCopies(array.rank(), new Expr.Range(null, null, null)));
    }

    private static Expr first(Expr.Range range, Dimension dimension) {
        return range.first() != null ? range.first() : dimension.lower();
    }

    private static Expr step(Expr.Range range) {
        return range.step() != null ? range.step() : Expr.of(1);
    }
}
