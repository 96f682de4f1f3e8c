package dev.heterodyne.icd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.icd.Hosts.Outcome;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cases are in src/test/c/icd/pipes.c. */
class PipesTest extends HostedTest {
    @ParameterizedTest
    @CsvSource({"objects,INTERPRETER", "transfers,INTERPRETER", "transfers,SIMD", "concurrent,SIMD"})
    void followsTheSpecification(String name, String tier) throws Exception {
        assertThat(hosts.run("pipes", name, Map.of("HETERODYNE_JVM_OPTIONS", "-Dtier=" + tier)))
                .isEqualTo(Outcome.SILENT_SUCCESS);
    }

    @Test
    void namesEachMisuseAndStaysUsable() throws Exception {
        Outcome outcome = hosts.run("pipes", "misuse");
        assertThat(outcome.err().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains(":101: kernel misuse: the reservation is not valid"),
                        line -> assertThat(line).contains(":102: kernel misuse: the packet's index"),
                        line -> assertThat(line).contains(":104: kernel misuse: ", "the commit did nothing"),
                        line -> assertThat(line).contains(":106: kernel narrow: ", "another packet size"),
                        line -> assertThat(line).contains("kernel abandon: a reservation in pipe p was not committed"));
        assertThat(outcome.status()).isZero();
    }
}
