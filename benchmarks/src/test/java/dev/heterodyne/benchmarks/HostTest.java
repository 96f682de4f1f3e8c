package dev.heterodyne.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
        String output = Outcome.onHeterodyne(HOST, "--small", "--launches", "1", "--seconds", "0")
                .outputOfSuccess();

        List<String> verified = output.lines()
                .filter(row -> row.endsWith(" ok"))
                .map(row -> row.split(" +", -1)[1] + ".cl")
                .toList();
        assertThat(verified)
                .containsExactlyInAnyOrder(
                        Outcome.ROOT.resolve("benchmarks/kernels").toFile().list());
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
