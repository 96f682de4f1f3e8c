package dev.heterodyne.ncube.cube;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.hsa.PlatformDescription;
import dev.heterodyne.ncube.link.Image;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectivesTest {
    private static Image image;

    @TempDir
    Path directory;

    @BeforeAll
    static void build() throws Exception {
        image = Runs.compile(Runs.PROGRAMS.resolve("collectives.c"));
    }

    /** With a low limit, most messages wait for their receives, as long ones otherwise do. */
    @ParameterizedTest
    @CsvSource({
        "hypercube, 1, 65536",
        "hypercube, 2, 65536",
        "ethernet, 3, 65536",
        "bus, 5, 16",
        "atm, 6, 65536",
        "hypercube, 8, 16",
        "ring, 11, 65536",
        "hypercube, 16, 65536",
        "hypercube, 32, 300"
    })
    void everyCollectiveIsRightOnRandomSizesRootsAndGroups(String network, int nodes, int eagerBytes) throws Exception {
        Path platform = Files.writeString(
                directory.resolve("platform.json"),
                "{\"agents\": {\"ncube\": {\"timing\": {\"eagerBytes\": %d}}}}".formatted(eagerBytes));
        CubeModel model = Runs.model(PlatformDescription.read(platform), nodes, network);
        String rounds = System.getProperty("rounds", nodes > 16 ? "3" : "6");
        Runs.Result result = Runs.run(image, model, 1, "" + nodes, rounds, directory.toString());
        assertThat(result.printed() + result.outcome().report()).isEmpty();
        assertThat(result.outcome().status()).isZero();
    }
}
