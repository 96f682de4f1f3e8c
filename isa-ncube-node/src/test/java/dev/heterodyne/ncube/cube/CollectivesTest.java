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
    @CsvSource({"hypercube, 1, 65536", "ring, 7, 16", "hypercube, 16, 2000"})
    void everyCollectiveIsRightOnRandomSizesRootsAndGroups(String network, int nodes, int eagerBytes) throws Exception {
        Path platform = Files.writeString(
                directory.resolve("platform.json"),
                "{\"agents\": {\"ncube\": {\"timing\": {\"eagerBytes\": %d}}}}".formatted(eagerBytes));
        CubeModel model = Runs.model(PlatformDescription.read(platform), nodes, network);
        String rounds = System.getProperty("rounds", "6");
        Runs.Result result = Runs.run(image, model, 1, "" + nodes, rounds, directory.toString());
        assertThat(result.printed() + result.outcome().report()).isEmpty();
        assertThat(result.outcome().status()).isZero();
    }
}
