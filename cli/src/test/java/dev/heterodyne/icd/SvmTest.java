package dev.heterodyne.icd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.icd.Hosts.Outcome;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shared virtual memory, and kernels that run side by side. */
class SvmTest extends HostedTest {
    @ParameterizedTest
    @ValueSource(strings = {"calls", "pointers", "live"})
    void followsTheSpecification(String topic) throws Exception {
        assertThat(hosts.run("svm", topic)).isEqualTo(Outcome.SILENT_SUCCESS);
    }

    @Test
    void plainMemoryIsOpenOnlyToKernelsThatMayUseIt() throws Exception {
        assertThat(complaintsOf("leave"))
                .hasSize(2)
                .allMatch(line -> line.contains("input.cl:2") && line.contains("not shared with this kernel"));
    }

    @Test
    void theEmulatorsOwnMemoryStaysClosed() throws Exception {
        assertThat(complaintsOf("closed"))
                .hasSize(7)
                .allMatch(line -> line.contains("input.cl:2") && line.endsWith("it was not performed"));
    }

    @Test
    void freedAndNullPointersAreNamed() throws Exception {
        List<String> lines = complaintsOf("freed");
        assertThat(lines)
                .filteredOn(line -> line.matches(".*input.cl:[12].* has been freed;.*"))
                .hasSize(4);
        assertThat(lines)
                .filteredOn(line -> line.matches(".*input.cl:1.* which is null.*"))
                .hasSize(1);
        assertThat(lines).filteredOn(line -> line.contains("SVM pointer 0x")).hasSize(12);
    }

    @ParameterizedTest
    @ValueSource(strings = {"separate_queues", "one_queue", "counted_wait"})
    void aWaitingKernelHoldsNothingUp(String topic) throws Exception {
        assertThat(hosts.run("concurrent", topic)).isEqualTo(Outcome.SILENT_SUCCESS);
    }

    private List<String> complaintsOf(String topic) throws Exception {
        Outcome outcome = hosts.run("svm", topic);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome.err().lines().toList();
    }
}
