package dev.heterodyne.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExamplesTest {
    private static final String PYTHON = "/usr/bin/python3";

    @Test
    void theDemoRunsItsProgramsAndCatchesARace() throws Exception {
        Outcome.assumeBuilt();

        assertThat(Outcome.of("examples/demo").outputOfSuccess())
                .containsSubsequence(
                        "2262 of 2262 work-groups agree with plain C.\n",
                        ", as expected\n",
                        "race.cl:4: data-race",
                        "Exit status: 66");
    }

    @ParameterizedTest
    @ValueSource(strings = {"shared_memory", "generic_pointers", "device_enqueue", "pipes", "atomics", "gpu_feeds_dsp"})
    void eachFeatureOfOpenCl2HasAnExampleThatChecksItself(String name, @TempDir Path directory) throws Exception {
        String program = directory.resolve(name).toString();
        Outcome.of("cc", "-O2", "-Wall", "-Wextra", "-Werror", "examples/" + name + ".c", "-o", program, "-lOpenCL")
                .outputOfSuccess();

        assertThat(Outcome.onHeterodyne(program).outputOfSuccess())
                .hasLineCount(1)
                .endsWith(", as expected\n");
        assertThat(Outcome.of("bin/heterodyne", "check", "--", program).outputOfSuccess())
                .hasLineCount(1);
    }

    @Test
    void theLaunchFilePrintsTheSquares() throws Exception {
        assertThat(Outcome.onHeterodyne("examples/running_total.sim").outputOfSuccess())
                .containsSubsequence(IntStream.range(0, 8)
                        .mapToObj(i -> "values[" + i + "] = " + (i + 1) * (i + 1) + "\n")
                        .toList());
    }

    @Test
    void thePythonTourAgreesWithNumPy() throws Exception {
        assumeTrue(
                Files.isExecutable(Path.of(PYTHON))
                        && Outcome.of(PYTHON, "-c", "import pyopencl").status() == 0,
                "python3-pyopencl is not installed");

        assertThat(Outcome.onHeterodyne(
                                PYTHON,
                                "examples/pyopencl_tour.py",
                                "own_kernel",
                                "array_arithmetic",
                                "dot_product",
                                "prefix_sum")
                        .outputOfSuccess())
                .contains("prefix_sum agrees with NumPy");
    }
}
