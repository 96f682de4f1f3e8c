package dev.heterodyne.compiler.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The reference is Java's arithmetic on doubles, rounded by a search among all halves. */
class HalfFunctionsTest {
    private static final int INFINITY = 0x7c00;
    private static final int SIGN = 0x8000;
    private static final List<Long> EDGES = List.of(
            0L, 0x8000L, 1L, 0x8001L, 0x3ffL, 0x400L, 0x3bffL, 0x3c00L, 0xbc00L, 0x7bffL, 0x7c00L, 0xfc00L, 0x7e00L);

    /** All finite magnitudes in order, then the one that would come next. */
    private static final double[] SIZES = IntStream.rangeClosed(0, INFINITY)
            .mapToDouble(bits -> bits == INFINITY ? 65536 : real(bits))
            .toArray();

    @Test
    void mathIsWithinOneUlp() throws Exception {
        Map<String, DoubleUnaryOperator> unary = Map.of(
                "sin", Math::sin,
                "tan", Math::tan,
                "exp", Math::exp,
                "expm1", Math::expm1,
                "log", Math::log,
                "cbrt", Math::cbrt,
                "asin", Math::asin,
                "sinh", Math::sinh,
                "rsqrt", x -> 1 / Math.sqrt(x),
                "degrees", Math::toDegrees);
        for (var entry : unary.entrySet()) {
            check(entry.getKey(), 1, 1, (x, _) -> entry.getValue().applyAsDouble(x));
        }
        check("atan2", 2, 1, Math::atan2);
        check("hypot", 2, 1, Math::hypot);
    }

    @Test
    void exactFunctionsAreExact() throws Exception {
        check("sqrt", 1, 0, (x, _) -> Math.sqrt(x));
        check("fabs", 1, 0, (x, _) -> Math.abs(x));
        check("rint", 1, 0, (x, _) -> Math.rint(x));
        check("floor", 1, 0, (x, _) -> Math.floor(x));
        check("fmod", 2, 0, (x, y) -> x % y);
        check("remainder", 2, 0, Math::IEEEremainder);
        check("fdim", 2, 0, (x, y) -> x <= y ? 0 : x - y);
        check("nextafter", 2, 0, (x, y) -> {
            double beyond = Math.nextAfter(x, y);
            return x == y || Double.isNaN(beyond) ? beyond : round(beyond, y > x ? "_rtp" : "_rtn");
        });
    }

    @Test
    void fmaRoundsOnce() throws Exception {
        List<long[]> rows = new ArrayList<>(rows(3));
        // The product is a tie, and the addend is too small for a float sum to keep.
        rows.add(new long[] {0x5c01, 0x5600, 0x8001});
        rows.add(new long[] {0x5c03, 0x5600, 0x0001});
        long[][] results = Rows.call("_Z3fmaDhDhDh", rows);
        for (int i = 0; i < results.length; i++) {
            double[] in = Rows.reals(Element.HALF, rows.get(i));
            double sum = Math.fma(in[0], in[1], in[2]);
            if (Double.isFinite(sum) && sum != 0) {
                int lost =
                        new BigDecimal(in[0] * in[1]).add(new BigDecimal(in[2])).compareTo(new BigDecimal(sum));
                sum = lost == 0 ? sum : Math.nextAfter(sum, lost * Double.MAX_VALUE);
            }
            assertThat(Double.valueOf(real(results[i][0])))
                    .as(Arrays.toString(in))
                    .isEqualTo(Double.valueOf(round(sum, "")));
        }
    }

    @Test
    void secondResultsHaveTheirOwnTypes() throws Exception {
        assertThat(Rows.callOnce("_Z5fractDhPDh", 0x8001)).containsExactly(0x3bff, 0xbc00);
        assertThat(Rows.callOnce("_Z4modfDv2_DhPS_", 0x4100, 0xfc00)).containsExactly(0x3800, SIGN, 0x4000, 0xfc00);
        assertThat(Rows.callOnce("_Z5frexpDhPi", 1)).containsExactly(0x3800, Integer.toUnsignedLong(-23));
        assertThat(Rows.callOnce("_Z6sincosDhPDh", SIGN)).containsExactly(SIGN, 0x3c00);
        assertThat(Rows.callOnce("_Z5ilogbDh", 0x7bff)).containsExactly(15);
        assertThat(Rows.callOnce("_Z5ldexpDhi", 1, 39)).containsExactly(0x7800);
        assertThat(real(Rows.callOnce("_Z3nant", 0xffff)[0])).isNaN();
    }

    @Test
    void aVectorsTruthIsAShortOfOnes() throws Exception {
        assertThat(Rows.callOnce("_Z8isnormalDv4_Dh", 0x3ff, 0x8400, 0x7bff, INFINITY))
                .containsExactly(0, 0xffff, 0xffff, 0);
        assertThat(Rows.callOnce("_Z7signbitDv2_Dh", 0xfe00, 0x7e00)).containsExactly(0xffff, 0);
        assertThat(Rows.callOnce("_Z6islessDv2_DhS_", 1, 2, 2, 1)).containsExactly(0xffff, 0);
        assertThat(Rows.callOnce("_Z5isinfDh", 0xfc00)).containsExactly(1);
    }

    @Test
    void lengthDoesNotOverflowOnTheWay() throws Exception {
        long[] point = {Float.floatToFloat16(24576), Float.floatToFloat16(32768)};
        assertThat(real(Rows.callOnce("_Z6lengthDv2_Dh", point)[0])).isEqualTo(40960);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "_rte", "_rtz", "_rtp", "_rtn"})
    void convertsInEveryMode(String mode) throws Exception {
        Random random = new Random(1);
        List<long[]> rows = new ArrayList<>();
        for (int i = 0; i < 500; i++) {
            rows.add(new long[] {random.nextLong() >> (i % 2 == 0 ? 46 + random.nextInt(8) : random.nextInt(64))});
        }
        long[][] halves = Rows.call(Rows.symbol("convert_half" + mode, "l"), rows);
        for (int i = 0; i < halves.length; i++) {
            assertThat(real(halves[i][0])).as("%d", rows.get(i)[0]).isEqualTo(round((double) rows.get(i)[0], mode));
        }
        rows = rows(1);
        long[][] shorts = Rows.call(Rows.symbol("convert_short_sat" + mode, "Dh"), rows);
        for (int i = 0; i < shorts.length; i++) {
            double x = real(rows.get(i)[0]);
            int whole = (int)
                    switch (mode) {
                        case "_rte" -> Math.rint(x);
                        case "_rtp" -> Math.ceil(x);
                        case "_rtn" -> Math.floor(x);
                        default -> x;
                    };
            assertThat((int) (short) shorts[i][0]).isEqualTo(Math.clamp(whole, Short.MIN_VALUE, Short.MAX_VALUE));
        }
    }

    private static void check(String name, int arity, int ulps, DoubleBinaryOperator reference) throws Exception {
        List<long[]> rows = rows(arity);
        long[][] results = Rows.call(Rows.symbol(name, "Dh".repeat(arity)), rows);
        for (int i = 0; i < results.length; i++) {
            double[] in = Rows.reals(Element.HALF, rows.get(i));
            double exact = reference.applyAsDouble(in[0], in[arity - 1]);
            List<Double> allowed =
                    ulps == 0 ? List.of(round(exact, "")) : List.of(round(exact, "_rtn"), round(exact, "_rtp"));
            assertThat(allowed).as("%s%s", name, Arrays.toString(in)).contains(real(results[i][0]));
        }
    }

    private static List<long[]> rows(int arity) {
        List<long[]> rows = Rows.combinations(EDGES, arity);
        Random random = new Random(arity);
        for (int i = 0; i < 1000; i++) {
            rows.add(random.longs(arity, 0, 1 << 16).toArray());
        }
        return rows;
    }

    private static double round(double x, String mode) {
        double size = Math.abs(x);
        int found = Arrays.binarySearch(SIZES, size);
        if (!Double.isFinite(x) || (found >= 0 && found < INFINITY)) {
            return x;
        }
        int below = Math.min(found >= 0 ? found : -found - 2, INFINITY - 1);
        double middle = (SIZES[below] + SIZES[below + 1]) / 2;
        boolean outward = switch (mode) {
            case "_rtz" -> false;
            case "_rtp" -> x > 0;
            case "_rtn" -> x < 0;
            default -> size > middle || (size == middle && below % 2 == 1);
        };
        return Math.copySign(real(outward ? below + 1 : below), x);
    }

    private static double real(long bits) {
        return Rows.real(Element.HALF, bits);
    }
}
