package dev.heterodyne.parallelizer.spmd.mapping;

import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An array's shape and where its elements lie. It is copied along any dimension of the grid that it has no axis on. */
public record Layout(List<Extent> dimensions) {
    /** Subscript {@code i} is at position {@code i + offset} of the axis, if there is one. */
    public record Extent(int lower, int upper, @Nullable Axis axis, int offset) {
        public int size() {
            return upper - lower + 1;
        }

        public Extent along(@Nullable Axis newAxis, int newOffset) {
            return new Extent(lower, upper, newAxis, newOffset);
        }
    }

    /** All of an array on every node; null unless its bounds are known and it has elements. */
    public static @Nullable Layout whole(Symbol array, Function<Expr, OptionalLong> values) {
        List<Extent> extents = new ArrayList<>();
        for (Dimension dimension : array.dimensions()) {
            Expr upper = dimension.upper();
            long low = values.apply(dimension.lower()).orElse(Long.MAX_VALUE);
            long high = upper == null ? Long.MIN_VALUE : values.apply(upper).orElse(Long.MIN_VALUE);
            // The node program reckons with positions in default integers, with room to spare.
            if (low > high || low < -(1 << 28) || high > 1 << 28) {
                return null;
            }
            extents.add(new Extent((int) low, (int) high, null, 0));
        }
        return new Layout(extents);
    }

    public Layout whole() {
        return new Layout(
                dimensions.stream().map(extent -> extent.along(null, 0)).toList());
    }

    public Layout with(int dimension, Axis axis, int offset) {
        List<Extent> extents = new ArrayList<>(dimensions);
        extents.set(dimension, dimensions.get(dimension).along(axis, offset));
        return new Layout(extents);
    }

    public int rank() {
        return dimensions.size();
    }

    public List<Axis> axes() {
        return dimensions.stream().map(Extent::axis).filter(Objects::nonNull).toList();
    }

    public double elements() {
        return dimensions.stream().mapToDouble(Extent::size).reduce(1, (a, b) -> a * b);
    }

    public boolean isIrregular() {
        return axes().stream().anyMatch(axis -> axis.vector() != null);
    }

    /** Such as {@code (*,BLOCK)}. */
    @Override
    public String toString() {
        return dimensions.stream()
                .map(Extent::axis)
                .map(axis -> axis == null
                        ? "*"
                        : axis.pattern() + (axis.vector() == null && axis.width() > 1 ? "(" + axis.width() + ")" : ""))
                .collect(Collectors.joining(",", "(", ")"));
    }
}
