package dev.heterodyne.icd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.icd.Hosts.Outcome;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cases are in src/test/c/icd/language.c. */
class LanguageTest extends HostedTest {
    @ParameterizedTest
    @ValueSource(strings = {"INTERPRETER", "SCALAR", "SIMD"})
    void everyTierRunsVersionTwo(String tier) throws Exception {
        assertThat(hosts.run("language", "all_right", Map.of("HETERODYNE_JVM_OPTIONS", "-Dtier=" + tier)))
                .isEqualTo(Outcome.SILENT_SUCCESS);
    }

    @Test
    void aStrayGenericPointerIsReportedWithItsLineAndVariable() throws Exception {
        Outcome outcome = hosts.run("language", "stray_pointers");
        assertThat(outcome.status()).isZero();
        assertThat(outcome.err().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains(":4: kernel k", "local variable near (16 bytes)"),
                        line -> assertThat(line).contains(":5: kernel k"));
    }
}
