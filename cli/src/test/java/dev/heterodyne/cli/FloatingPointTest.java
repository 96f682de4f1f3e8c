package dev.heterodyne.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The C library's floating point under {@code --cpu x86}, beside the native run of src/test/c/floats. */
class FloatingPointTest extends Sandbox {
    /** Has the native library pick the routines that it picks for our processor. */
    private static final String BASELINE =
            "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX,-AVX2,-FMA,-FMA4,-SSE4_1,-AVX2_Usable,-FMA_Usable,-FMA4_Usable ";

    /** At most four places of a 64-bit significand. */
    private static final BigDecimal TOLERANCE = BigDecimal.ONE.divide(BigDecimal.TWO.pow(62));

    @Test
    void resultsExceptionsAndTrapsAreTheNativeOnes() throws Exception {
        assumeTrue(System.getProperty("os.arch").equals("amd64"), "needs an x86-64 host");
        String source = CHECKOUT + "/cli/src/test/c/floats/floats.c";
        assertThat(execute(
                                "cc",
                                "-D_GNU_SOURCE",
                                "-O1",
                                "-frounding-math",
                                "-Wall",
                                "-Wextra",
                                "-Werror",
                                "-o",
                                "floats",
                                source,
                                "-lm")
                        .status())
                .isZero();

        Result real = shell(BASELINE + "./floats");
        Result ours = heterodyne("run", "--cpu", "x86", "--", "./floats");

        assertThat(real.out()).contains("long double FE_INVALID: code 7 after 30000 steps");
        assertThat(ours.status()).as(ours.err()).isZero();
        assertThat(exactLines(ours)).containsExactlyElementsOf(exactLines(real));
        List<BigDecimal> expected = approximateValues(real);
        List<BigDecimal> found = approximateValues(ours);
        assertThat(found).isNotEmpty().hasSameSizeAs(expected);
        for (int i = 0; i < found.size(); i++) {
            assertThat(found.get(i))
                    .isCloseTo(expected.get(i), within(expected.get(i).abs().multiply(TOLERANCE)));
        }
    }

    private static List<String> exactLines(Result result) {
        return result.out().lines().filter(line -> !line.startsWith("~")).toList();
    }

    private static List<BigDecimal> approximateValues(Result result) {
        return result.out()
                .lines()
                .filter(line -> line.startsWith("~"))
                .flatMap(line -> Arrays.stream(line.split(" ", -1)).skip(1))
                .map(BigDecimal::new)
                .toList();
    }
}
