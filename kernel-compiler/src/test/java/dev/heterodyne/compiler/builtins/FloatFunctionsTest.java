package dev.heterodyne.compiler.builtins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FloatFunctionsTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    @ParameterizedTest
    @CsvSource({"fabs,1", "floor,1", "ceil,1", "trunc,1", "rint,1", "round,1", "sqrt,1", "fdim,2"})
    void agreesWithTheCLibrary(String name, int arity) throws Exception {
        Linker linker = Linker.nativeLinker();
        MethodHandle function = linker.downcallHandle(
                linker.defaultLookup().findOrThrow(name),
                FunctionDescriptor.of(
                        ValueLayout.JAVA_DOUBLE,
                        Collections.nCopies(arity, ValueLayout.JAVA_DOUBLE).toArray(new MemoryLayout[0])));
        check(name, arity, x -> {
            try {
                return (double)
                        function.invokeWithArguments(Arrays.stream(x).boxed().toList());
            } catch (Throwable failure) {
                throw new AssertionError(failure);
            }
        });
    }

    @Test
    void followsTheSpecificationsDefinitions() throws Exception {
        check("sign", 1, x -> Double.isNaN(x[0]) ? 0 : Math.signum(x[0]));
        check("step", 2, x -> x[1] < x[0] ? 0 : 1);
        check("max", 2, x -> x[0] < x[1] ? x[1] : x[0]);
        check("min", 2, x -> x[1] < x[0] ? x[1] : x[0]);
        check("copysign", 2, x -> Math.copySign(x[0], x[1]));
        check("native_divide", 2, x -> x[0] / x[1]);
        check("half_recip", 1, x -> 1 / x[0]);
    }

    @ParameterizedTest
    @CsvSource({
        "fmax, NaN 2, 2",
        "fmin, 2 NaN, 2",
        "fmax, 1 2, 2",
        "fmin, 1 2, 1",
        "clamp, NaN 1 2, 1",
        "clamp, 3 1 2, 2",
        "maxmag, -3 2, -3",
        "maxmag, 2 -3, -3",
        "maxmag, -2 2, 2",
        "maxmag, NaN -1, -1",
        "minmag, -3 2, 2",
        "minmag, 2 -3, 2",
        "minmag, 2 -2, -2",
        "minmag, 1 NaN, 1",
        "mix, 2 10 0.25, 4",
        "smoothstep, 2 6 3, 0.15625",
        "smoothstep, 2 6 9, 1",
        "smoothstep, 2 6 -9, 0",
        "rsqrt, 16, 0.25",
        "rsqrt, -0.0, -Infinity",
        "mad, 2 3 4, 10",
        "fma, 4097 4097 -16785408, 1",
        "radians, 180, 3.141592653589793",
        "degrees, 1, 57.29577951308232"
    })
    void givesKnownValues(String name, String arguments, double expected) throws Exception {
        double[] x = Arrays.stream(arguments.split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        for (Element type : Rows.FLOATS) {
            assertThat(Rows.callOnce(Rows.symbol(name, Rows.code(type).repeat(x.length)), Rows.bits(type, x)))
                    .containsExactly(Rows.bits(type, expected));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "fract, -1.25, 0.75, -2", "fract, -0.0, -0.0, -0.0", "fract, -Infinity, -0.0, -Infinity", "fract, -3, 0, -3",
        "fract, NaN, NaN, NaN", "modf, -1.25, -0.25, -1", "modf, -3, -0.0, -3", "modf, -Infinity, -0.0, -Infinity",
        "modf, NaN, NaN, NaN", "sincos, 0, 0, 1"
    })
    void storesASecondResult(String name, double x, double returned, double stored) throws Exception {
        for (Element type : Rows.FLOATS) {
            String symbol = Rows.symbol(name, Rows.code(type) + "P" + Rows.code(type));
            long[] results = Rows.callOnce(symbol, Rows.bits(type, x));
            assertThat(Rows.bits(type, Rows.reals(type, results))).containsExactly(Rows.bits(type, returned, stored));
        }
    }

    @Test
    void storesIntegersLaneByLane() throws Exception {
        Element type = Element.DOUBLE;
        assertThat(Rows.callOnce("_Z5frexpDv2_dPDv2_i", Rows.bits(type, 12, -1024)))
                .containsExactly(Rows.bits(type, 0.75), Rows.bits(type, -0.5), 4, 11);
        assertThat(Rows.callOnce("_Z6remquoddPi", Rows.bits(type, 11, 3))).containsExactly(Rows.bits(type, -1), 4);
        assertThat((int) Rows.callOnce("_Z8lgamma_rdPi", Rows.bits(type, -0.5))[1])
                .isEqualTo(-1);
    }

    @Test
    void fractStaysBelowOne() throws Exception {
        assertThat(Rows.callOnce("_Z5fractfPf", Rows.bits(Element.FLOAT, -1e-30)))
                .containsExactly(Rows.bits(Element.FLOAT, Math.nextDown(1f), -1));
    }

    @Test
    void nanCarriesItsCode() throws Exception {
        assertThat(Rows.callOnce("_Z3nanDv2_j", 0, 5)).containsExactly(0x7fc00000, 0x7fc00005);
        assertThat(Rows.callOnce("_Z3nanm", -1)).containsExactly(Long.MAX_VALUE);
    }

    @ParameterizedTest
    @EnumSource(names = {"FLOAT", "DOUBLE"})
    void truthIsOneInAScalarAndAllOnesInAVector(Element type) throws Exception {
        double least = type == Element.FLOAT ? Float.MIN_NORMAL : Double.MIN_NORMAL;
        checkTest(type, "isequal", 2, x -> x[0] == x[1]);
        checkTest(type, "isnotequal", 2, x -> x[0] != x[1]);
        checkTest(type, "isgreater", 2, x -> x[0] > x[1]);
        checkTest(type, "isgreaterequal", 2, x -> x[0] >= x[1]);
        checkTest(type, "isless", 2, x -> x[0] < x[1]);
        checkTest(type, "islessequal", 2, x -> x[0] <= x[1]);
        checkTest(type, "islessgreater", 2, x -> x[0] < x[1] || x[0] > x[1]);
        checkTest(type, "isordered", 2, x -> !Double.isNaN(x[0]) && !Double.isNaN(x[1]));
        checkTest(type, "isunordered", 2, x -> Double.isNaN(x[0]) || Double.isNaN(x[1]));
        checkTest(type, "isfinite", 1, x -> Double.isFinite(x[0]));
        checkTest(type, "isinf", 1, x -> Double.isInfinite(x[0]));
        checkTest(type, "isnan", 1, x -> Double.isNaN(x[0]));
        checkTest(type, "isnormal", 1, x -> Double.isFinite(x[0]) && Math.abs(x[0]) >= least);
        checkTest(type, "signbit", 1, x -> Double.compare(x[0], 0) < 0);
    }

    @ParameterizedTest
    @EnumSource(names = {"FLOAT", "DOUBLE"})
    void lengthAndNormalizeHoldOverTheWholeRange(Element type) throws Exception {
        boolean single = type == Element.FLOAT;
        double max = single ? Float.MAX_VALUE : Double.MAX_VALUE;
        int limit = single ? 150 : 1075;
        Random random = new Random(4);
        for (int lanes = 1; lanes <= 4; lanes++) {
            List<long[]> rows = Rows.combinations(
                    Rows.around(type, 0, max).stream()
                            .filter(bits -> Rows.real(type, bits) > 0 && Rows.real(type, bits) <= max)
                            .toList(),
                    lanes);
            for (int i = 0; i < 400; i++) {
                int power = random.nextInt(-limit + 4, Math.getExponent(max));
                rows.add(random.doubles(lanes, 0.2, 1)
                        .mapToLong(x -> Rows.bits(type, Math.scalb(random.nextBoolean() ? x : -x, power)))
                        .toArray());
            }
            long[][] lengths = Rows.call(Rows.symbol("length", Rows.code(type, lanes)), rows);
            long[][] units = Rows.call(Rows.symbol("normalize", Rows.code(type, lanes)), rows);
            for (int i = 0; i < rows.size(); i++) {
                List<BigDecimal> p = Arrays.stream(Rows.reals(type, rows.get(i)))
                        .mapToObj(x -> new BigDecimal(x, MathContext.DECIMAL128))
                        .toList();
                BigDecimal length = p.stream()
                        .map(x -> x.pow(2))
                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                        .sqrt(MathContext.DECIMAL128);
                assertThat(lengths[i][0]).as("%s", p).isCloseTo(Rows.bits(type, length.doubleValue()), within(2L));
                for (int lane = 0; lane < lanes; lane++) {
                    double unit =
                            p.get(lane).divide(length, MathContext.DECIMAL128).doubleValue();
                    assertThat(units[i][lane]).as("%s", p).isCloseTo(Rows.bits(type, unit), within(2L + lanes));
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "normalize, 1, -0.0 0 0, -0.0 0 0",
        "normalize, 1, -Infinity -5 1e38, -1 -0.0 0",
        "normalize, 1, NaN Infinity 1, NaN NaN NaN",
        "length, 1, -Infinity 1, Infinity",
        "length, 1, 0 0, 0",
        "fast_normalize, 1, 0 0, 0 0",
        "fast_normalize, 1, 0 -4, 0 -1",
        "fast_length, 1, 3 4, 5",
        "distance, 2, 4 6 1 2, 5",
        "fast_distance, 2, 4 6 1 2, 5",
        "dot, 2, 1 2 3 4 5 6, 32",
        "cross, 2, 1 2 3 4 5 7, -1 5 -3",
        "cross, 2, 1 2 3 9 4 5 7 9, -1 5 -3 0"
    })
    void geometryGivesKnownValues(String name, int arity, String arguments, String expected) throws Exception {
        for (Element type : Rows.FLOATS) {
            long[] row = parse(type, arguments);
            String symbol = Rows.symbol(name, Rows.code(type, row.length / arity) + "S_".repeat(arity - 1));
            assertThat(Rows.bits(type, Rows.reals(type, Rows.callOnce(symbol, row))))
                    .containsExactly(parse(type, expected));
        }
    }

    private static long[] parse(Element type, String numbers) {
        return Arrays.stream(numbers.split(" "))
                .mapToLong(number -> Rows.bits(type, Double.parseDouble(number)))
                .toArray();
    }

    /** For these functions, rounding the double result to float equals computing in float. */
    private static void check(String name, int arity, ToDoubleFunction<double[]> reference) throws Exception {
        for (Element type : Rows.FLOATS) {
            List<long[]> rows = Rows.combinations(Rows.around(type, 0, 0.5, 1.5, 2.5, 0x1p23, 0x1p52, INFINITY), arity);
            long[][] results = Rows.call(Rows.symbol(name, Rows.code(type).repeat(arity)), rows);
            for (int i = 0; i < results.length; i++) {
                double[] x = Rows.reals(type, rows.get(i));
                assertThat(Rows.bits(type, Rows.real(type, results[i][0])))
                        .as(() -> type + " " + name + Arrays.toString(x))
                        .isEqualTo(Rows.bits(type, reference.applyAsDouble(x)));
            }
        }
    }

    private static void checkTest(Element type, String name, int arity, Predicate<double[]> truth) throws Exception {
        List<long[]> rows =
                Rows.combinations(Rows.around(type, 0, Float.MIN_NORMAL, Double.MIN_NORMAL, INFINITY), arity);
        List<long[]> doubled = rows.stream()
                .map(row -> Arrays.stream(row)
                        .flatMap(x -> Arrays.stream(new long[] {x, x}))
                        .toArray())
                .toList();
        long[][] scalars = Rows.call(Rows.symbol(name, Rows.code(type).repeat(arity)), rows);
        long[][] vectors = Rows.call(Rows.symbol(name, Rows.code(type, 2) + "S_".repeat(arity - 1)), doubled);
        for (int i = 0; i < scalars.length; i++) {
            double[] x = Rows.reals(type, rows.get(i));
            assertThat(new long[] {scalars[i][0], vectors[i][0], vectors[i][1]})
                    .as(() -> name + Arrays.toString(x))
                    .containsExactly(truth.test(x) ? new long[] {1, type.mask(), type.mask()} : new long[3]);
        }
    }
}
