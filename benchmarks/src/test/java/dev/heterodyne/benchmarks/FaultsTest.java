package dev.heterodyne.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FaultsTest {
    /** The script fails on any finding that is missing, misplaced or not due. */
    @Test
    void everyFaultIsFoundOnItsLineAndNoTwinIsBlamed() throws Exception {
        Outcome.assumeBuilt();

        String table = Outcome.of("env", "HETERODYNE_PEERS=", "benchmarks/bench", "faults")
                .outputOfSuccess();

        assertThat(table.lines()
                        .skip(1)
                        .mapToInt(row -> Integer.parseInt(row.split(" +", -1)[2]))
                        .sum())
                .isGreaterThanOrEqualTo(60);
    }
}
