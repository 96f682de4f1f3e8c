package dev.heterodyne.icd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.icd.Hosts.Outcome;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cases are in src/test/c/icd/collectives.c. */
class CollectivesTest extends HostedTest {
    @ParameterizedTest
    @CsvSource({"uints,SIMD", "longs,SCALAR", "doubles,INTERPRETER", "halves,INTERPRETER", "query,INTERPRETER"})
    void agreeWithLoopsOnTheHost(String name, String tier) throws Exception {
        assertThat(hosts.run(
                        "collectives", name, Map.of("HETERODYNE_JVM_OPTIONS", "-DmaxGroupSize=1024 -Dtier=" + tier)))
                .isEqualTo(Outcome.SILENT_SUCCESS);
    }

    @Test
    void aBroadcastFromOutsideTheGroupIsReported() throws Exception {
        Outcome outcome = hosts.run("collectives", "stray_broadcast");
        assertThat(outcome.err())
                .contains(":2: kernel k: the broadcast is from")
                .hasLineCount(1);
        assertThat(outcome.out()).isEqualTo("0");
    }

    @Test
    void halvesArePassedRoundedAndPrinted() throws Exception {
        assertThat(hosts.run("collectives", "half_arguments"))
                .isEqualTo(new Outcome(0, "4100 0,2,-2 0.333252,0.5,0 -1,0,-1", ""));
    }
}
