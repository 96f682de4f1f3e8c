package dev.heterodyne.compiler.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConversionsTest {
    private static final Map<String, RoundingMode> MODES = Map.of(
            "_rte", RoundingMode.HALF_EVEN,
            "_rtz", RoundingMode.DOWN,
            "_rtp", RoundingMode.CEILING,
            "_rtn", RoundingMode.FLOOR);

    @Test
    void integersWrapOrSaturate() throws Exception {
        List<long[]> rows = integerRows();
        for (Element from : Rows.INTEGERS) {
            for (Element to : Rows.INTEGERS) {
                long[][] wrapped = convert(from, to, "", rows);
                long[][] saturated = convert(from, to, "_sat", rows);
                for (int i = 0; i < rows.size(); i++) {
                    BigInteger x = Rows.integer(from, rows.get(i)[0]);
                    assertThat(new long[] {wrapped[i][0], saturated[i][0]})
                            .as("%s %s to %s", from, x, to)
                            .containsExactly(
                                    x.longValue() & to.mask(),
                                    Rows.saturate(to, x).longValue() & to.mask());
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "_rte", "_rtz", "_rtp", "_rtn"})
    void floatsRoundToIntegers(String suffix) throws Exception {
        for (Element from : Rows.FLOATS) {
            List<long[]> rows = floatRows(from);
            for (Element to : Rows.INTEGERS) {
                long[][] plain = convert(from, to, suffix, rows);
                long[][] saturated = convert(from, to, "_sat" + suffix, rows);
                for (int i = 0; i < rows.size(); i++) {
                    double x = Rows.real(from, rows.get(i)[0]);
                    BigInteger whole = new BigDecimal(Double.isNaN(x) ? 0 : Math.clamp(x, -1e30, 1e30))
                            .setScale(0, MODES.getOrDefault(suffix, RoundingMode.DOWN))
                            .toBigInteger();
                    BigInteger expected = Rows.saturate(to, whole);
                    assertThat(saturated[i][0]).as("%s to %s", x, to).isEqualTo(expected.longValue() & to.mask());
                    if (expected.equals(whole)) {
                        assertThat(plain[i]).as("%s to %s", x, to).isEqualTo(saturated[i]);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "_rte", "_rtz", "_rtp", "_rtn"})
    void integersRoundToFloats(String suffix) throws Exception {
        List<long[]> rows = integerRows();
        for (Element from : Rows.INTEGERS) {
            for (Element to : Rows.FLOATS) {
                long[][] results = convert(from, to, suffix, rows);
                for (int i = 0; i < rows.size(); i++) {
                    BigDecimal x = new BigDecimal(Rows.integer(from, rows.get(i)[0]));
                    assertThat(Rows.real(to, results[i][0]))
                            .as("%s %s to %s", from, x, to)
                            .isEqualTo(Double.valueOf(round(x, to, suffix)));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "_rte", "_rtz", "_rtp", "_rtn"})
    void floatsRoundOnceToOtherFloats(String suffix) throws Exception {
        for (Element from : Rows.FLOATS) {
            List<long[]> rows = floatRows(from);
            List<long[]> withOffsets =
                    rows.stream().map(row -> new long[] {row[0], 0}).toList();
            Map<Element, long[][]> results = Map.of(
                    Element.DOUBLE, convert(from, Element.DOUBLE, suffix, rows),
                    Element.FLOAT, convert(from, Element.FLOAT, suffix, rows),
                    Element.HALF,
                            Rows.call(Rows.symbol("vstore_half" + suffix, Rows.code(from) + "mPDh"), withOffsets));
            results.forEach((to, answers) -> {
                for (int i = 0; i < rows.size(); i++) {
                    double x = Rows.real(from, rows.get(i)[0]);
                    boolean kept = x == 0 || !Double.isFinite(x) || to == Element.DOUBLE;
                    assertThat(Rows.real(to, answers[i][0]))
                            .as("%s %a to %s", from, x, to)
                            .isEqualTo(Double.valueOf(kept ? x : round(new BigDecimal(x), to, suffix)));
                }
            });
        }
    }

    @Test
    void convertsEachLane() throws Exception {
        assertThat(Rows.callOnce("_Z22convert_uchar3_sat_rteDv3_f", Rows.bits(Element.FLOAT, -1, 2.5, 300)))
                .containsExactly(0, 2, 255);
    }

    /** Searches the bit patterns for the two neighbours, and lets BigDecimal choose between them. */
    private static double round(BigDecimal exact, Element to, String suffix) {
        long infinity = to == Element.HALF ? 0x7c00 : Rows.bits(to, Double.POSITIVE_INFINITY);
        long low = 0;
        for (long bit = Long.highestOneBit(infinity); bit > 0; bit >>= 1) {
            if (low + bit < infinity && valueOf(to, low + bit).compareTo(exact.abs()) <= 0) {
                low += bit;
            }
        }
        long gapStart = low + 1 == infinity ? low - 1 : low;
        BigDecimal gap = valueOf(to, gapStart + 1).subtract(valueOf(to, gapStart));
        BigDecimal part = exact.abs().subtract(valueOf(to, low)).divide(gap).min(new BigDecimal("0.9"));
        long pattern = part.add(BigDecimal.valueOf(low))
                .multiply(BigDecimal.valueOf(exact.signum()))
                .setScale(0, MODES.getOrDefault(suffix, RoundingMode.HALF_EVEN))
                .longValueExact();
        return Math.copySign(Rows.real(to, Math.abs(pattern)), exact.signum());
    }

    private static BigDecimal valueOf(Element type, long bits) {
        return new BigDecimal(Rows.real(type, bits));
    }

    private static long[][] convert(Element from, Element to, String suffix, List<long[]> rows) throws Exception {
        return Rows.call(Rows.symbol("convert_" + to.name().toLowerCase(Locale.ROOT) + suffix, Rows.code(from)), rows);
    }

    private static List<long[]> integerRows() {
        List<Long> values = new ArrayList<>(new Random(2).longs(30).boxed().toList());
        for (int power : new int[] {0, 7, 8, 15, 16, 24, 25, 31, 32, 53, 54, 63}) {
            for (long near = -3; near <= 3; near++) {
                values.addAll(List.of((1L << power) + near, -(1L << power) + near));
            }
        }
        // Just past a tie for float, and exactly on it once rounded to double.
        values.addAll(List.of((1L << 60) + (1L << 36) + 1, (1L << 63) + (1L << 39) + 1));
        return Rows.combinations(values, 1);
    }

    private static List<long[]> floatRows(Element type) {
        List<Long> values = Rows.around(type, 0, 0.5, 1.5, 2.5, 127.5, 128, 255.5, 32767.5, 65535.5, 0x1p31, 0x1p32);
        values.addAll(Rows.around(type, 0x1p63, 0x1p64, 65504, 65520, 0x1.002p0, 0x1.006p0, 0x1p-24, 0x1p-25, 0x3p-25));
        values.addAll(Rows.around(type, 0x1.000001p0, 0x1p-149, 0x1p-150, Float.MAX_VALUE, 0x1.ffffffp127, 1e300));
        values.addAll(Rows.around(type, Double.POSITIVE_INFINITY));
        Random random = new Random(3);
        for (int i = 0; i < 60; i++) {
            values.add(Rows.bits(type, Math.scalb(random.nextGaussian(), random.nextInt(-30, 66))));
        }
        return Rows.combinations(values, 1);
    }
}
