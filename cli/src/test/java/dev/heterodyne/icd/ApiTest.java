package dev.heterodyne.icd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.icd.Hosts.Outcome;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The API as C programs see it. The expectations are in src/test/c/icd, in the terms of Khronos's headers. */
class ApiTest extends HostedTest {
    @ParameterizedTest
    @ValueSource(strings = {"objects", "buffers", "events", "kernels"})
    void followsTheSpecification(String topic) throws Exception {
        assertThat(hosts.run(topic, "")).isEqualTo(Outcome.SILENT_SUCCESS);
    }

    @Test
    void buildsProgramsAndExplainsDamagedBinaries() throws Exception {
        Outcome outcome = hosts.run("programs", "");
        assertThat(outcome.err().lines())
                .hasSize(2)
                .allMatch(line -> line.startsWith("heterodyne: clCreateProgramWithBinary: "));
        assertThat(outcome.status()).isZero();
    }

    @Test
    void printsInOrderWithTheHost() throws Exception {
        assertThat(hosts.run("running", "printing"))
                .isEqualTo(new Outcome(0, "host 1\nkernel 1\nhost 2\nkernel 2\n", ""));
    }

    @Test
    void keepsNothingOfFinishedLaunches() throws Exception {
        assertThat(hosts.run("running", "churn", Map.of("HETERODYNE_JVM_OPTIONS", "-Xms24m -Xmx24m")))
                .isEqualTo(Outcome.SILENT_SUCCESS);
    }

    @Test
    void anAbortedKernelFailsOnlyItsOwnEvent() throws Exception {
        Outcome outcome = hosts.run("running", "aborting");
        assertThat(outcome.err().lines()).hasSize(2).allMatch(line -> line.startsWith("heterodyne: "));
        assertThat(outcome.status()).isZero();
    }

    @Test
    void idleLanesStayOutOfUnmappedPages() throws Exception {
        assertThat(hosts.run("running", "beside_unmapped_pages", Map.of("HETERODYNE_TIER", "simd")))
                .isEqualTo(Outcome.SILENT_SUCCESS);
    }

    @Test
    void devicesShareBuffersAndEventsButNotBuilds() throws Exception {
        assertThat(hosts.run("running", "two_devices")).isEqualTo(Outcome.SILENT_SUCCESS);
    }

    @Test
    void namesAMissingCompiler() throws Exception {
        Outcome outcome = hosts.run("guest", "plain", Map.of("PATH", "/nonexistent"));
        assertThat(outcome.err()).startsWith("heterodyne: ").contains("clang", "install");
    }
}
