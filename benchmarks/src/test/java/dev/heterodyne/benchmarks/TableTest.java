package dev.heterodyne.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableTest {
    private static final String RESULTS = """
            us pair a 9 9 2 6 ok
            peer pair a 9 9 1 6 ok
            us pair b 9 9 8 6 ok
            peer pair b 9 9 1 6 ok
            us single c 9 9 16 6 ok
            """;

    @TempDir
    Path directory;

    @Test
    void familiesWeighTheSameWhateverTheirSize() throws Exception {
        assertThat(bestLaunches(RESULTS + "peer single c 9 9 4 6 ok\n"))
                .containsExactly(
                        "us peer /peer",
                        "pair 4.00 1.00 4.00",
                        "single 16.0 4.00 4.00",
                        "geometric mean 8.00 2.00 4.00");
    }

    @Test
    void noMeanHidesAFailure() throws Exception {
        assertThat(bestLaunches(RESULTS + "peer single c - - - - failed\n"))
                .endsWith("pair 4.00 1.00 4.00", "single 16.0 failed -", "geometric mean 8.00 failed -");
    }

    private List<String> bestLaunches(String results) throws Exception {
        String file = Files.writeString(directory.resolve("results"), results).toString();
        return Outcome.of(
                        "awk",
                        "-vplatforms=us peer",
                        "-vmeasure=best",
                        "-vdetail=families",
                        "-fbenchmarks/scripts/table.awk",
                        file)
                .outputOfSuccess()
                .lines()
                .map(row -> row.strip().replaceAll(" +", " "))
                .toList();
    }
}
