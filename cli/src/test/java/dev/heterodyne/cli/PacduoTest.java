package dev.heterodyne.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** The commands, on the DSPs. */
class PacduoTest extends Sandbox {
    private static final String LAUNCH = "k.cl\nk\n8 1 1\n4 1 1\n<size=32 int range=1:1:8 dump>\n";

    @Test
    void theAssemblyExampleRuns() throws Exception {
        Files.copy(CHECKOUT.resolve("examples/dot_product.sim"), directory.resolve("dot.sim"));
        String source = CHECKOUT.resolve("examples/dot_product.s").toString();
        assertThat(heterodyne("compile", "--target", "pacdsp", "-o", "dot_product.pac", source))
                .isEqualTo(Result.printing(""));
        assertThat(heterodyne("run", "--device", "pacduo", "--", "dot.sim").out())
                .contains("result[0] = 11440");
    }

    @Test
    void aKernelTooLargeForLocalMemoryIsRefusedWithBothSizes() throws Exception {
        write("k.s", ".kernel k, plain, 300000\n{ TRAP 0 }\n");
        assertFails(
                heterodyne("compile", "--target", "pacdsp", "-o", "out", "k.s"), 1, "needs 300464 bytes", "has 262144");
    }

    @Test
    void checkNamesTheLinesOfARaceAnOverrunAndAnUninitializedValue() throws Exception {
        write("k.sim", LAUNCH);
        write("k.cl", """
                kernel void k(global int *a) {
                    local int tile[4];
                    int me = get_local_id(0), never[2];
                    tile[me] = a[get_global_id(0) + 1];
                    never[0] = tile[3 - me] / 3.0f;
                    if (never[me & 1]) a[get_global_id(0)] = 0;
                }
                """);
        Result result = heterodyne("check", "--device", "pacduo", "--", "k.sim");
        assertThat(result.err())
                .contains(
                        "k.cl:4: out-of-bounds", "buffer of argument a", "k.cl:4: data-race", "k.cl:6: uninitialized");
        assertThat(result.status()).isEqualTo(66);
    }

    @Test
    void theDspsAgreeWithTheGpu() throws Exception {
        write("k.sim", LAUNCH);
        write(
                "k.cl",
                "kernel void k(global int *a) { int i = get_global_id(0); a[i] = 1e6f / a[i] + (1L << 40) % a[i]; }");
        Result result = heterodyne("compare", "--device", "pacduo", "--with", "hsail", "--", "k.sim");
        assertThat(result.err()).contains("1 launch compared with hsail, of which 0 differed");
        assertThat(result.out()).contains("a[2] = 333334");
    }
}
