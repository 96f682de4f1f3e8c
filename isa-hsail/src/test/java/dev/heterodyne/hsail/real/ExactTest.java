package dev.heterodyne.hsail.real;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Each directed result has to be the neighbour, on its side, of the value that BigDecimal gives. */
class ExactTest {
    @Test
    void directedResultsEncloseTheExactValue() {
        var random = new Random(1);
        for (int round = 0; round < 3000; round++) {
            Binary format = List.of(Binary.values()).get(round % 3);
            double a = finite(format, random);
            double b = random.nextInt(4) == 0 ? -a : finite(format, random);
            double c = finite(format, random);
            var x = new BigDecimal(a);
            var y = new BigDecimal(b);
            encloses(format, exact -> exact.add(a, b), result -> result.compareTo(x.add(y)));
            encloses(format, exact -> exact.multiply(a, b), result -> result.compareTo(x.multiply(y)));
            encloses(
                    format,
                    exact -> exact.fusedMultiplyAdd(a, b, c),
                    result -> result.compareTo(x.multiply(y).add(new BigDecimal(c))));
            encloses(
                    format,
                    exact -> exact.squareRoot(Math.abs(a)),
                    result -> result.multiply(result).compareTo(x.abs()));
            if (b != 0) {
                encloses(
                        format,
                        exact -> exact.divide(a, b),
                        result -> result.multiply(y).compareTo(x) * y.signum());
            }
        }
    }

    private static double finite(Binary format, Random random) {
        double value = format.value(random.nextLong() << (random.nextInt(2) * random.nextInt(8)));
        return Double.isFinite(value) ? value : 0;
    }

    private static void encloses(
            Binary format,
            java.util.function.Function<Exact, Outcome> operation,
            java.util.function.ToIntFunction<BigDecimal> side) {
        Outcome down = operation.apply(new Exact(format, Rounding.DOWN));
        double low = format.value(down.bits());
        double high =
                format.value(operation.apply(new Exact(format, Rounding.UP)).bits());
        double toZero =
                format.value(operation.apply(new Exact(format, Rounding.ZERO)).bits());
        boolean exact = (down.exceptions() & Outcome.INEXACT) == 0;
        assertThat(Double.isInfinite(low) ? Math.signum(low) : side.applyAsInt(new BigDecimal(low)))
                .isEqualTo(exact ? 0.0 : -1.0);
        assertThat(Double.isInfinite(high) ? Math.signum(high) : side.applyAsInt(new BigDecimal(high)))
                .isEqualTo(exact ? 0.0 : 1.0);
        assertThat(Math.abs(format.bits(Math.abs(high)) - format.bits(Math.abs(low))))
                .isEqualTo(exact ? 0 : 1);
        assertThat(Math.abs(toZero)).isEqualTo(Math.min(Math.abs(low), Math.abs(high)));
    }
}
