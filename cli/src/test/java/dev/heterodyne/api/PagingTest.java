package dev.heterodyne.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The TLBs of a DSP and of a node, against counts worked out on paper. */
class PagingTest {
    private static final int ROUNDS = 20_000;
    private static final String SOURCE = """
            kernel void tour(volatile global int *in, int pages, int rounds) {
              int sum = 0;
              for (int round = 0; round < rounds; round++)
                for (int page = 0; page < pages; page++) sum += in[page * 16384];
              if (sum) *in = sum;
            }
            """;

    /** TLB misses, page faults, instructions and cycles. */
    private static List<Long> totals(Emulator emulator) {
        return Stream.of("tlbMisses", "pageFaults", "instructions", "cycles")
                .map(emulator::counter)
                .toList();
    }

    private static List<Long> tour(String device, int entries, int threads, Path directory) throws Exception {
        Path platform = Files.writeString(directory.resolve("platform.json"), """
                {"agents": {"%s": {"computeUnits": 2, "timing": {"tlbEntries": %d, "pageWalkCycles": 100}}}}
                """.formatted(device, entries));
        try (Emulator emulator = Emulator.builder()
                .device(device)
                .platform(platform)
                .cache(null)
                .threads(threads)
                .profile()
                .open()) {
            emulator.build(SOURCE, "")
                    .kernel("tour")
                    .launch(Range.of(2).inGroupsOf(1), emulator.allocate(1 << 20), 5, ROUNDS);
            return totals(emulator);
        }
    }

    /**
     * Each of two units goes round five pages. Five entries miss once for each page, and four miss every time. The DSPs
     * share a page table, whereas each node fetches its own copy.
     */
    @ParameterizedTest
    @CsvSource({"pacduo,5", "ncube,10"})
    void aTourOfMorePagesThanTheTlbHoldsAlwaysMisses(String device, long faults, @TempDir Path directory)
            throws Exception {
        List<Long> roomy = tour(device, 5, 2, directory);
        List<Long> tight = tour(device, 4, 2, directory);
        assertThat(roomy).startsWith(2 * 5L, faults);
        assertThat(tight).startsWith(2 * 5L * ROUNDS, faults, roomy.get(2));
        assertThat(tight.get(3) - roomy.get(3)).isCloseTo(100 * 5L * (ROUNDS - 1), withinPercentage(2));
        assertThat(tour(device, 4, 1, directory)).isEqualTo(tight);
    }
}
