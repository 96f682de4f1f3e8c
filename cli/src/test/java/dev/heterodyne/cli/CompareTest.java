package dev.heterodyne.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CompareTest extends Sandbox {
    private static final int FOUND = 66;
    private static final String SCALE = """
            kernel void k(global int *unused, global float *a) {
                int i = get_global_id(0);
                a[i] = i == 2 ? 1234.5f : a[i] * 3;
            }
            """;

    /** Compiles SCALE, and changes its constant in the machine code alone. */
    private void miscompile(float constant) throws Exception {
        write("k.cl", SCALE);
        assertThat(heterodyne("compile", "--target", "hsail", "-o", "k.brig", "k.cl"))
                .isEqualTo(Result.printing(""));
        ByteBuffer code =
                ByteBuffer.wrap(Files.readAllBytes(directory.resolve("k.brig"))).order(ByteOrder.LITTLE_ENDIAN);
        int[] places = IntStream.range(0, code.capacity() - Float.BYTES)
                .filter(at -> code.getFloat(at) == 1234.5f)
                .toArray();
        assertThat(places).hasSize(1);
        Files.write(
                directory.resolve("k.brig"), code.putFloat(places[0], constant).array());
        write("k.sim", "k.brig\nk\n4 1 1\n2 1 1\n<size=4 fill=0>\n<size=16 range=1:1:4>\n");
    }

    @Test
    void aMiscompiledBinaryIsPinnedAndSaved() throws Exception {
        miscompile(1235.5f);
        Result result = heterodyne(
                "compare", "--with", "interpreter", "--json", "out.json", "--save", "bad.sim", "--", "k.sim");
        assertFails(
                result, FOUND, "launch 1, kernel k: argument 1 (a) differs at element 2: 1235.5 here, 1234.5 there");
        assertThat(directory.resolve("out.json")).content().contains("\"element\" : 2", "\"differing\" : 1");

        Files.delete(directory.resolve("k.brig"));
        assertThat(heterodyne("compare", "--with", "interpreter", "--", "bad.sim"))
                .isEqualTo(result);
    }

    @Test
    void anotherPlatformPinsItToo() throws Exception {
        assumeTrue(Files.exists(Path.of("/etc/OpenCL/vendors/pocl.icd")), "PoCL is not installed");
        miscompile(1235.5f);
        environment.put("POCL_CACHE_DIR", directory.resolve("pocl").toString());
        assertFails(heterodyne("compare", "--with", "pocl", "--", "k.sim"), FOUND, "differs at element 2");
    }

    @Test
    void theToleranceIsInUnitsOfTheLastPlace() throws Exception {
        miscompile(1234.5f + 3 * Math.ulp(1234.5f));
        assertFails(
                heterodyne("compare", "--with", "scalar", "--ulps", "3", "--", "k.sim"),
                0,
                "1 launch compared",
                "0 differed");
        assertFails(heterodyne("compare", "--with", "scalar", "--ulps", "2", "--", "k.sim"), FOUND, "element 2");
        assertFails(
                heterodyne("compare", "--with", "scalar", "--ulps", "2", "--absolute", "0.001", "--", "k.sim"),
                0,
                "0 differed");
    }

    @Test
    void aLaunchThatCannotBeRepeatedIsNamed() throws Exception {
        String source = CHECKOUT.resolve("examples/pipes.c").toString();
        assertThat(execute("cc", "-o", "pipes", source, "-lOpenCL").status()).isZero();
        Result result = heterodyne("compare", "--with", "interpreter", "--", "./pipes");
        assertThat(result.status()).isZero();
        assertThat(result.out()).contains("as expected");
        assertThat(result.err()).contains("not compared: ", "0 launches compared");
    }

    @Test
    void anAbsentPlatformIsRefusedBeforeTheRun() throws Exception {
        assertFails(
                heterodyne("compare", "--with", "no such platform", "--", "echo", "ran"), 1, "--with no such platform");
    }
}
