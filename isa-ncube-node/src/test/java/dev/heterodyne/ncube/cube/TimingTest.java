package dev.heterodyne.ncube.cube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heterodyne.hsa.PlatformDescription;
import dev.heterodyne.interconnect.VirtualTime;
import dev.heterodyne.ncube.link.Image;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The formulas of docs/ncube-network.md, in microseconds. The clock is so fast that instructions hardly count. */
class TimingTest {
    private static final double START_UP = 900 + 700;
    private static final double HOP = 30;
    private static final double BYTE = 10;

    private static Image image;
    private static PlatformDescription platform;

    @BeforeAll
    static void build(@TempDir Path directory) throws Exception {
        image = Runs.compile(Runs.PROGRAMS.resolve("timing.c"));
        platform = PlatformDescription.read(Files.writeString(directory.resolve("platform.json"), """
                {"agents": {"ncube": {"clockMegahertz": 100000, "timing": {"sendNanoseconds": 900000,
                  "receiveNanoseconds": 700000, "linkNanoseconds": 30000, "linkBytesPerSecond": 100000}}}}
                """));
    }

    private static double formula(String operation, int d, int m) {
        int p = 1 << d;
        double step = START_UP + HOP;
        return switch (operation) {
            case "nwrite" -> START_UP + d * HOP + m * BYTE;
            case "send" -> START_UP + (m > 65536 ? 3 : 1) * d * HOP + m * BYTE;
            case "shift" -> step + m * BYTE;
            case "barrier", "reduce", "allreduce", "scan" -> d * (step + m * BYTE);
            case "broadcast" -> m > 2048 ? 2 * (d * step + m * BYTE * (p - 1) / p) : d * (step + m * BYTE);
            case "scatter", "gather", "allgather" -> d * step + (p - 1) * m * BYTE;
            case "alltoall" ->
                m * d <= 512 ? d * (step + m * BYTE * p / 2) : (p - 1) * (START_UP + m * BYTE) + HOP * d * p / 2;
            default -> throw new AssertionError(operation);
        };
    }

    @ParameterizedTest
    @CsvSource({
        "nwrite, 0", "nwrite, 70000", "send, 100", "send, 70000", "shift, 500", "barrier, 0", "broadcast, 300",
        "broadcast, 6400", "scatter, 40", "gather, 40", "reduce, 200", "allreduce, 200", "scan, 200", "allgather, 40",
        "alltoall, 16", "alltoall, 400"
    })
    void uncontendedTimesFollowTheFormulas(String operation, int bytes) {
        for (int dimensions : new int[] {3, 5}) {
            CubeModel model = Runs.model(platform, 1 << dimensions, "hypercube");
            Outcome outcome = Runs.run(image, model, 1, operation, "" + bytes).outcome();
            assertThat(outcome.report()).isEmpty();
            assertThat(VirtualTime.toMicroseconds(outcome.time()))
                    .isCloseTo(formula(operation, dimensions, bytes), withinPercentage(0.05));
        }
    }

    @Test
    void racesEndTheSameOnAnyNumberOfThreads() throws Exception {
        Image racing = Runs.compile(Runs.PROGRAMS.resolve("racing.c"));
        Runs.Result first = Runs.run(racing, Runs.model(16, "hypercube"), 1);
        assertThat(first.outcome().ending()).isEqualTo(Outcome.Ending.EXITED);
        assertThat(first.printed().lines()).hasSize(3 * 16 + 4 * 16);
        assertThat(Runs.run(racing, Runs.model(16, "hypercube"), 5)).isEqualTo(first);
    }
}
