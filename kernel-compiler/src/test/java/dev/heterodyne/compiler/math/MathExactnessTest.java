package dev.heterodyne.compiler.math;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.compiler.math.Samples.Arguments;
import dev.heterodyne.core.ir.Type;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Results that must be exact, because the specification says so or because programs count on it. */
class MathExactnessTest {
    @ParameterizedTest
    @EnumSource(names = {"F32", "F64"})
    void exponentsAndNeighboursAgreeWithJava(Type type) throws Exception {
        agree("frexp", type, (x, _) -> isOrdinary(x) ? Math.scalb(x, -exponent(x) - 1) : x);
        agree("frexp_exponent", type, (x, _) -> isOrdinary(x) ? exponent(x) + 1 : 0);
        agree("ilogb", type, (x, _) -> isOrdinary(x) ? exponent(x) : x == 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE);
        agree("logb", type, (x, _) -> isOrdinary(x) ? exponent(x) : Math.log(Math.abs(x)));
        agree("nextafter", type, (x, y) -> type == Type.F32 ? Math.nextAfter((float) x, y) : Math.nextAfter(x, y));
    }

    @ParameterizedTest
    @CsvSource({
        "cos,0,0,1",
        "cosh,0,0,1",
        "exp,0,0,1",
        "exp2,0,0,1",
        "exp10,0,0,1",
        "exp2,10,0,1024",
        "exp10,3,0,1000",
        "expm1,-Infinity,0,-1",
        "log2,1024,0,10",
        "log10,1000,0,3",
        "log10,1e6,0,6",
        "cbrt,-27,0,-3",
        "sin,1.5707963267948966,0,1",
        "cos,3.141592653589793,0,-1",
        "atan,1,0,0.7853981633974483",
        "acos,-1,0,3.141592653589793",
        "sinpi,2.5,0,1",
        "cospi,0,0,1",
        "cospi,3,0,-1",
        "tanpi,0.25,0,1",
        "acospi,-1,0,1",
        "atanpi,-Infinity,0,-0.5",
        "atan2pi,0,-0.0,1",
        "atan2pi,-1,0,-0.5",
        "atan2pi,Infinity,-Infinity,0.75",
        "atan2pi,-Infinity,Infinity,-0.25",
        "atan2pi,-2,-Infinity,-1",
        "tanh,-Infinity,0,-1",
        "erf,Infinity,0,1",
        "erfc,-Infinity,0,2",
        "erfc,0,0,1",
        "hypot,3,4,5",
        "hypot,-0.1,0,0.1",
        "pow,3,2,9",
        "pow,10,2,100",
        "pow,-2,5,-32",
        "pow,NaN,0,1",
        "pow,1,NaN,1",
        "pow,-1,Infinity,1",
        "powr,7,0,1",
        "powr,1,1e30,1",
        "pown,NaN,0,1",
        "rootn,-32,5,-2",
        "tgamma,11,0,3628800"
    })
    void familiarValuesAreExact(String name, double x, double y, double expected) throws Exception {
        assertThat(Interpreted.apply(name + "_f32", x, y)).isEqualTo((double) (float) expected);
        assertThat(Interpreted.apply(name + "_f64", x, y)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "sin_f32,1.5705,1e-7", "cos_f32,0,1e-7", "native_sin_f32,-1.5712,1e-7", "native_cos_f32,1e9,1e3",
        "sin_f64,1.57079632,2e-12", "cos_f64,3.14159264,3e-12", "erf_f32,3.5,1e-4", "tanh_f32,8,1e-3"
    })
    void boundedFunctionsNeverPassOne(String name, double start, double step) throws Exception {
        List<Arguments> samples = IntStream.range(0, 5000)
                .mapToObj(i -> new Arguments(start + i * step, 0))
                .toList();
        for (double result : Interpreted.apply(name, samples)) {
            assertThat(result).isBetween(-1.0, 1.0);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "exp,-1e30,0",
        "exp,1e30,Infinity",
        "exp2,-200,0",
        "exp10,-Infinity,0",
        "exp,NaN,NaN",
        "log,0,-Infinity",
        "log2,-1,NaN",
        "sin,NaN,NaN",
        "cos,Infinity,NaN"
    })
    void nativeFunctionsKeepTheirLimits(String name, double x, double expected) throws Exception {
        assertThat((Double) Interpreted.apply("native_" + name + "_f32", x, 0)).isEqualTo((Double) expected);
    }

    private static void agree(String name, Type type, DoubleBinaryOperator reference) throws Exception {
        List<Arguments> samples = new Samples(type).of(name, type);
        double[] results = Interpreted.apply(name + "_f" + type.bits(), samples);
        for (int i = 0; i < results.length; i++) {
            Arguments a = samples.get(i);
            Double expected = reference.applyAsDouble(a.x(), a.y());
            assertThat((Double) results[i]).as("%s %s", name, a).isEqualTo(expected);
        }
    }

    private static boolean isOrdinary(double x) {
        return x != 0 && Double.isFinite(x);
    }

    private static int exponent(double x) {
        return Math.abs(x) < 1 ? Math.getExponent(x * 0x1p64) - 64 : Math.getExponent(x);
    }
}
