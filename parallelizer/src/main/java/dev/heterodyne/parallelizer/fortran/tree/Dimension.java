package dev.heterodyne.parallelizer.fortran.tree;

import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bounds of one dimension. The upper bound of an assumed-size array's last dimension is null. */
public record Dimension(Expr lower, @Nullable Expr upper) {
    public static Dimension upTo(Expr upper) {
        return new Dimension(Expr.of(1), upper);
    }

    public Stream<Expr> expressions() {
        return upper == null ? Stream.of(lower) : Stream.of(lower, upper);
    }

    public Dimension map(UnaryOperator<Expr> change) {
        return new Dimension(change.apply(lower), upper == null ? null : change.apply(upper));
    }

    /** The number of elements, if it is a constant. */
    public OptionalLong extent() {
        OptionalLong low = Constants.integer(lower);
        OptionalLong high = upper == null ? OptionalLong.empty() : Constants.integer(upper);
        return low.isPresent() && high.isPresent()
                ? OptionalLong.of(Math.max(0, high.getAsLong() - low.getAsLong() + 1))
                : OptionalLong.empty();
    }
}
