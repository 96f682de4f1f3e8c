package dev.heterodyne.compiler.math;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.compiler.math.Mpfr.Exact;
import dev.heterodyne.compiler.math.Samples.Arguments;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Type;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds each function to its bound in section 7.4 of OpenCL 1.2, and to the special cases of section 7.5. */
class MathAccuracyTest {
    private static final List<Type> WIDTHS = List.of(Type.F32, Type.F64);
    private static Mpfr mpfr;

    @BeforeAll
    static void openReference() {
        mpfr = new Mpfr();
    }

    @ParameterizedTest
    @CsvSource({
        "acos,4", "acosh,4", "acospi,5", "asin,4", "asinh,4", "asinpi,5", "atan,5", "atan2,6", "atan2pi,6", "atanh,5",
        "atanpi,5", "cbrt,2", "cos,4", "cosh,4", "cospi,4", "erf,16", "erfc,16", "exp,3", "exp10,3", "exp2,3",
        "expm1,3", "fmod,0", "hypot,4", "ldexp,0.5", "log,3", "log10,3", "log1p,2", "log2,3", "pow,16", "pown,16",
        "powr,16", "remainder,0", "rootn,16", "sin,4", "sinh,4", "sinpi,4", "tan,5", "tanh,5", "tanpi,6", "tgamma,16"
    })
    void staysWithinTheSpecifiedBound(String name, double bound) throws Exception {
        for (Type type : WIDTHS) {
            check(name, type, bound, _ -> true);
        }
    }

    /** The specification sets no bound. Between -20 and 0 lie zeros, near which only the absolute error is small. */
    @Test
    void lgammaIsAccurate() throws Exception {
        check("lgamma", Type.F32, 1, _ -> true);
        check("lgamma", Type.F64, 16, a -> !(a.x() > -20 && a.x() < 0));
        List<Arguments> negative = samples("lgamma", Type.F64, a -> a.x() > -20 && a.x() < 0 && a.x() % 1 != 0);
        double[] results = Interpreted.apply("lgamma_f64", negative);
        for (int i = 0; i < results.length; i++) {
            double exact = mpfr.evaluate("lgamma", negative.get(i).x(), 0).nearest();
            assertThat(Math.abs(results[i] - exact)).isLessThan(4e-15 * Math.max(1, Math.abs(exact)));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "sin,4,-5e5,5e5",
        "cos,4,-5e5,5e5",
        "tan,5,-5e5,5e5",
        "exp,3,-87,88",
        "exp2,3,-126,127",
        "exp10,3,-37,38",
        "log,3,1.2e-38,Infinity",
        "log2,3,1.2e-38,Infinity",
        "log10,3,1.2e-38,Infinity"
    })
    void nativeFunctionsMeetTheFullBoundOnOrdinaryRanges(String name, double bound, double low, double high)
            throws Exception {
        check("native_" + name, Type.F32, bound, a -> a.x() >= low && a.x() <= high);
    }

    @Test
    void nativePowrIsCloseForModerateResults() throws Exception {
        check("native_powr", Type.F32, 16, a -> a.x() >= Float.MIN_NORMAL && Math.abs(a.y() * Math.log(a.x())) < 4);
    }

    @ParameterizedTest
    @EnumSource(names = {"F32", "F64"})
    void remquoGivesSevenBitsOfTheQuotient(Type type) throws Exception {
        List<Arguments> samples = samples("remquo_quotient", type, _ -> true);
        double[] results = Interpreted.apply(symbol("remquo_quotient", type), samples);
        for (int i = 0; i < results.length; i++) {
            Arguments a = samples.get(i);
            boolean undefined =
                    Double.isNaN(mpfr.evaluate("remquo", a.x(), a.y()).nearest());
            assertThat((long) results[i]).as("%s", a).isEqualTo(undefined ? 0 : mpfr.quotient() % 128);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"F32", "F64"})
    void lgammaGivesTheSignOfGammaAndZeroAtPoles(Type type) throws Exception {
        List<Arguments> samples = samples("lgamma_sign", type, a -> a.x() > Double.NEGATIVE_INFINITY);
        double[] results = Interpreted.apply(symbol("lgamma_sign", type), samples);
        for (int i = 0; i < results.length; i++) {
            double x = samples.get(i).x();
            mpfr.evaluate("lgamma", x, 0);
            assertThat((int) results[i]).as("%s", x).isEqualTo(x <= 0 && x % 1 == 0 ? 0 : mpfr.gammaSign());
        }
    }

    private static String symbol(String name, Type type) {
        return name + "_f" + type.bits();
    }

    private static List<Arguments> samples(String name, Type type, Predicate<Arguments> domain) {
        List<Instr> params = MathLibrary.find(symbol(name, type)).orElseThrow().params();
        Type second = params.size() == 1 ? Type.VOID : params.get(1).type();
        List<Arguments> samples =
                new Samples(type).of(name, second).stream().filter(domain).toList();
        assertThat(samples).hasSizeGreaterThan(100);
        return samples;
    }

    private static void check(String name, Type type, double bound, Predicate<Arguments> domain) throws Exception {
        List<Arguments> samples = samples(name, type, domain);
        double[] results = Interpreted.apply(symbol(name, type), samples);
        double worst = -1;
        String where = "";
        for (int i = 0; i < results.length; i++) {
            Arguments a = samples.get(i);
            Exact exact = mpfr.evaluate(name.replace("native_", ""), a.x(), a.y());
            double error = errorInUlps(type, results[i], exact);
            if (error > worst) {
                worst = error;
                where = a + " gave " + results[i] + " for " + exact.nearest();
            }
        }
        if (System.getProperty("math.samples") != null) {
            System.out.printf("%-18s %5.2f ulp%n", symbol(name, type), worst);
        }
        assertThat(worst).as("%s: %s", symbol(name, type), where).isLessThanOrEqualTo(bound);
    }

    /** A wrong sign, even of a zero, and a wrong NaN, infinity or exact zero count as an infinite error. */
    private static double errorInUlps(Type type, double actual, Exact exact) {
        double expected = Samples.rounded(type, exact.nearest());
        if (!Double.isFinite(expected) || (exact.nearest() == 0 && exact.rest() == 0)) {
            return Double.compare(actual, expected) == 0 ? 0 : Double.POSITIVE_INFINITY;
        }
        if (Double.isNaN(actual) || Math.copySign(1, actual) != Math.copySign(1, expected)) {
            return Double.POSITIVE_INFINITY;
        }
        double unit = Math.ulp(exact.nearest());
        double error = Math.abs((actual - exact.nearest()) / unit - exact.rest());
        return type == Type.F64 ? error : Math.abs(actual - exact.nearest()) / floatUnit(exact.nearest());
    }

    private static double floatUnit(double value) {
        return Math.max(Math.scalb(1.0, Math.getExponent(value) - (Float.PRECISION - 1)), Float.MIN_VALUE);
    }
}
