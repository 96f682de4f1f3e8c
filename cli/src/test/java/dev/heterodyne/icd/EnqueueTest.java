package dev.heterodyne.icd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.heterodyne.icd.Hosts.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Device enqueue as C programs see it. The expectations are in src/test/c/icd/enqueue.c. */
class EnqueueTest extends HostedTest {
    private static final Outcome PRINTED = new Outcome(0, "grandchild 4\n", "");

    @ParameterizedTest
    @ValueSource(strings = {"queues", "refusals", "linked"})
    void givesTheSpecifiedErrors(String topic) throws Exception {
        assertThat(hosts.run("enqueue", topic)).isEqualTo(Outcome.SILENT_SUCCESS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"children", "unoptimised"})
    void runsChildren(String topic) throws Exception {
        assertThat(hosts.run("enqueue", topic)).isEqualTo(PRINTED);
    }

    /** From clang 17 on, queues and events are no longer pointers. */
    @Test
    void runsChildrenWithARecentClang() throws Exception {
        String clang = "/usr/bin/clang-22";
        assumeTrue(Files.exists(Path.of(clang)), clang + " is not installed");
        assertThat(hosts.run("enqueue", "children", Map.of("HETERODYNE_CLANG", clang)))
                .isEqualTo(PRINTED);
    }

    @Test
    void theLanesOfVectorCodeFillAQueueExactly() throws Exception {
        assertThat(hosts.run("enqueue", "fan", Map.of("HETERODYNE_TIER", "simd", "HETERODYNE_THREADS", "1")))
                .isEqualTo(Outcome.SILENT_SUCCESS);
    }

    @Test
    void namesTheLineOfEachMisuse() throws Exception {
        Outcome outcome = hosts.run("enqueue", "misuse");
        assertThat(outcome.status()).as(outcome.err()).isZero();
        assertThat(outcome.err().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("never_set", ":1002", ":1001", "no kernel is left to set"),
                        line -> assertThat(line).contains("set_to_error", ":1007", "status -7"),
                        line -> assertThat(line).contains("child_traps", ":1013", "trap"),
                        line -> assertThat(line).contains(":1020", "set_user_event_status"),
                        line -> assertThat(line).contains(":1022", "release_event"),
                        line -> assertThat(line).contains(":1023", "retain_event"),
                        line -> assertThat(line).contains(":1024", "write"));
    }
}
