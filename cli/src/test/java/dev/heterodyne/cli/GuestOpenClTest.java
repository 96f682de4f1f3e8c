package dev.heterodyne.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** OpenCL programs on the emulated CPU. */
class GuestOpenClTest extends Sandbox {
    private static final String CPU_FAULTS = "cli/src/test/c/check/cpu.c";

    @BeforeEach
    void requireX86() {
        assumeTrue(System.getProperty("os.arch").equals("amd64"), "cc does not compile for x86-64");
    }

    private void compile(String source) throws Exception {
        String path = CHECKOUT.resolve(source).toString();
        assertThat(execute("cc", "-g", "-Wall", "-Wextra", "-Werror", "-pthread", "-o", "program", path, "-lOpenCL"))
                .isEqualTo(Result.printing(""));
    }

    @Test
    void clinfoSaysWhatItDoesNatively() throws Exception {
        requireTool("clinfo");
        Result emulated = heterodyne("run", "--cpu", "x86", "--", "clinfo");
        assertThat(emulated.out()).contains("Heterodyne");
        assertThat(emulated).isEqualTo(heterodyne("run", "--", "clinfo"));
    }

    @ParameterizedTest
    @CsvSource({"check,shared_memory", "check,atomics", "check,device_enqueue", "run,generic_pointers", "run,pipes"})
    void anExamplePasses(String command, String name) throws Exception {
        compile("examples/" + name + ".c");
        Result result = heterodyne(command, "--cpu", "x86", "--", "./program");
        assertThat(result.out()).endsWith(", as expected\n");
        assertThat(result).isEqualTo(Result.printing(result.out()));
    }

    @Test
    void callbacksAndOutputArriveAndWildPointersAreRefused() throws Exception {
        compile("cli/src/test/c/icd/emulated.c");
        Result result = heterodyne("run", "--cpu", "x86", "--", "./program");
        assertThat(result.err().lines()).allMatch(line -> line.startsWith("heterodyne: "));
        assertThat(result.err().lines())
                .filteredOn(line -> line.endsWith("memory of the program"))
                .hasSize(10);
        assertThat(result.out()).isEqualTo("host 0\nkernel\nhost 1\nkernel\nhost 2\nkernel\n");
        assertThat(result.status()).isZero();
    }

    @Test
    void launchesAreCompared() throws Exception {
        compile("cli/src/test/c/icd/running.c");
        Result result = heterodyne("compare", "--cpu", "x86", "--with", "interpreter", "--", "./program", "printing");
        assertThat(result.err()).contains("2 launches compared with interpreter, of which 0 differed");
        assertThat(result.status()).isZero();
    }

    @Test
    void eachRaceWithTheCpuIsFoundAtItsLine() throws Exception {
        compile(CPU_FAULTS);
        Result result = heterodyne("check", "--cpu", "x86", "--json", "out.json", "--", "./program", "wrong");
        assertFails(result, 66, "on the CPU, at reads_early+0x", "input.cl:4: uninitialized", "10 faults\n");

        requireTool("addr2line");
        requireTool("jq");
        List<String> source = Files.readAllLines(CHECKOUT.resolve(CPU_FAULTS));
        List<String> marked = new ArrayList<>();
        for (int line = 1; line <= source.size(); line++) {
            if (source.get(line - 1).endsWith("/* data-race */")) {
                marked.add("data-race " + line);
            }
        }
        String lines = ".findings[] | .kind as $k | ., .other | select(.instruction) | \"\\($k) \\(.line)\"";
        assertThat(execute("jq", "-r", lines, "out.json").out().lines()).containsExactlyInAnyOrderElementsOf(marked);
    }

    @Test
    void theirTwinsAreLeftAlone() throws Exception {
        compile(CPU_FAULTS);
        assertThat(heterodyne("check", "--cpu", "x86", "--", "./program", "right"))
                .isEqualTo(Result.printing(""));
    }
}
