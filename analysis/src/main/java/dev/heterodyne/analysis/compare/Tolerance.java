package dev.heterodyne.analysis.compare;

import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How far apart two floating-point results may be: within either bound. Integers must be equal.
 *
 * @param absolute null for the same number of units in the last place of a buffer's typical value, since a sum that
 *     cancels keeps the rounding errors of its terms
 */
public record Tolerance(long ulps, @Nullable Double absolute) {
    private static final int SAMPLES = 1001;

    /** The absolute bound for the scalars of a buffer between two offsets. */
    double absoluteFor(Elements type, ByteBuffer buffer, int from, int to) {
        if (absolute != null) {
            return absolute;
        }
        int count = (to - from) / type.bytes();
        // An odd step does not keep to one lane of a vector.
        int step = count / SAMPLES | 1;
        double[] magnitudes = IntStream.range(0, type.isFloating() ? count / step : 0)
                .mapToDouble(i -> Math.abs(type.real(type.bitsAt(buffer, from + i * step * type.bytes()))))
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        return magnitudes.length == 0 ? 0 : (double) ulps * type.ulpOf(magnitudes[(magnitudes.length - 1) / 2]);
    }

    boolean accepts(Elements type, long ours, long theirs, double absoluteBound) {
        return ours == theirs
                || (type.isFloating()
                        && (type.ulpsBetween(ours, theirs) <= (double) ulps
                                || Math.abs(type.real(ours) - type.real(theirs)) <= absoluteBound));
    }
}
