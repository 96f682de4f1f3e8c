package dev.heterodyne.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.api.Emulator;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostTest {
    private static final String HOST = "benchmarks/target/host";

    @TempDir
    Path kernels;

    @BeforeAll
    static void build() throws Exception {
        Outcome.of("make", "--silent", "--directory", "benchmarks").outputOfSuccess();
    }

    @Test
    void everyKernelFileAgreesWithItsReferenceOnHeterodyne() throws Exception {
        assertAllVerified(Outcome.onHeterodyne(HOST, "--small", "--launches", "1", "--seconds", "0"), "");
    }

    @Test
    void andSoDoesEveryOpenCl2Kernel() throws Exception {
        assertAllVerified(
                Outcome.onHeterodyne(HOST, "--small", "--launches", "1", "--seconds", "0", "opencl2"), "opencl2");
    }

    @Test
    void checkFindsNothingInThem() throws Exception {
        Outcome.assumeBuilt();
        assertAllVerified(
                Outcome.of("bin/heterodyne", "check", "--", HOST, "--small", "--launches", "0", "--seconds", "0"), "");
    }

    @Test
    void andSoDoesWhatHsailAsmAssemblesFromOurText() throws Exception {
        Outcome.assumeInstalled("HSAILasm");
        try (Emulator emulator = Emulator.builder().cache(null).open()) {
            for (String name : kernelNames("")) {
                byte[] brig = emulator.build(KernelSources.read(name), "").binary();
                Path text = Files.writeString(kernels.resolve("ours.hsail"), Emulator.disassemble(brig));
                hsailAsm("-disassemble", Files.write(kernels.resolve("ours.brig"), brig), "validated.hsail");
                hsailAsm("-assemble", text, name + ".bin");
            }
        }
        assertAllVerified(
                Outcome.onHeterodyne(
                        HOST,
                        "--small",
                        "--launches",
                        "0",
                        "--seconds",
                        "0",
                        "--binaries",
                        "--kernels",
                        kernels.toString()),
                "");
    }

    private void hsailAsm(String action, Path input, String output) throws Exception {
        Outcome.of("HSAILasm", action, "-o", kernels.resolve(output).toString(), input.toString())
                .outputOfSuccess();
    }

    private static void assertAllVerified(Outcome outcome, String directory) {
        assertThat(outcome.outputOfSuccess()
                        .lines()
                        .filter(row -> row.endsWith(" ok"))
                        .map(row -> row.split(" +", -1)[1]))
                .containsExactlyInAnyOrderElementsOf(kernelNames(directory));
    }

    private static List<String> kernelNames(String directory) {
        return Stream.of(Outcome.ROOT
                        .resolve("benchmarks/kernels/" + directory)
                        .toFile()
                        .list())
                .filter(file -> file.endsWith(".cl"))
                .map(file -> file.replaceFirst("\\.cl$", ""))
                .toList();
    }

    @Test
    void oneWrongElementFailsTheRun() throws Exception {
        Outcome outcome = runAltered("saxpy", "+ y[i]", "+ y[i] + (i == n - 1 ? 0.001f : 0.0f)");

        assertThat(outcome.status()).isOne();
        assertThat(outcome.output()).contains("WRONG", "first launch, argument 0: element 8002");
    }

    @Test
    void anElementThatIsNeverWrittenFailsTheRun() throws Exception {
        Outcome outcome = runAltered("saxpy", "i < n", "i < n && i != 7");

        assertThat(outcome.status()).isOne();
        assertThat(outcome.output()).contains("WRONG", "last launch, argument 0: element 7");
    }

    @Test
    void namesSelectFamiliesAndKernels() throws Exception {
        assertThat(Outcome.of(HOST, "--list", "hashing", "saxpy").outputOfSuccess())
                .isEqualTo("streaming saxpy\nhashing hash32\nhashing hash64\n");
    }

    @Test
    void anUnknownNameIsRefused() throws Exception {
        Outcome outcome = Outcome.of(HOST, "sapxy");

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.output()).contains("no kernel or family is called 'sapxy'");
    }

    private Outcome runAltered(String kernel, String original, String replacement) throws Exception {
        Files.writeString(
                kernels.resolve(kernel + ".cl"), KernelSources.read(kernel).replace(original, replacement));
        return Outcome.onHeterodyne(HOST, "--small", "--seconds", "0", "--kernels", kernels.toString(), kernel);
    }
}
