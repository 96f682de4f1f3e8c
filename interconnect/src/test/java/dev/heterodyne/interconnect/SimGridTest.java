package dev.heterodyne.interconnect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The farms against SimGrid's CM02, without the load that it can add for acknowledgements. */
class SimGridTest {
    private static final int HOSTS = 8;

    @TempDir
    static Path directory;

    private static String execute(List<String> command) throws Exception {
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    @BeforeAll
    static void build() throws Exception {
        assumeTrue(Files.exists(Path.of("/usr/include/simgrid/engine.h")), "libsimgrid-dev is not installed");
        Path source = Path.of(System.getProperty("heterodyne.root"), "interconnect/src/test/c/flows.c");
        execute(List.of("cc", "-Wall", "-Werror", "-o", "flows", source.toString(), "-lsimgrid"));
    }

    @ParameterizedTest
    @CsvSource({
        "ETHERNET, 150, 1000000, 1",
        "ETHERNET, 150, 1000000, 30",
        "ATM, 300, 16875000, 1",
        "ATM, 300, 16875000, 30"
    })
    void transfersAgree(Topology farm, int latency, int rate, int count) throws Exception {
        String links = farm == Topology.ATM
                ? "bw='%dBps' lat='%dus' sharing_policy='SPLITDUPLEX'".formatted(rate, latency / 2)
                : "bw='1000GBps' lat='0us' bb_bw='%dBps' bb_lat='%dus'".formatted(rate, latency);
        Files.writeString(directory.resolve("farm.xml"), """
                <?xml version='1.0'?>
                <!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
                <platform version="4.1">
                  <cluster id="farm" prefix="h" suffix="" radical="0-%d" speed="1Gf" %s/>
                </platform>
                """.formatted(HOSTS - 1, links));
        List<String> command = new ArrayList<>(List.of(
                "./flows",
                "--cfg=network/model:CM02",
                "--cfg=network/crosstraffic:0",
                "--log=root.thres:error",
                "farm.xml"));
        var random = new Random(count);
        List<Flow> flows = new ArrayList<>();
        while (flows.size() < count) {
            var flow = new Flow(
                    random.nextInt(HOSTS),
                    random.nextInt(HOSTS),
                    1 + random.nextInt(1 << random.nextInt(8, 21)),
                    random.nextInt(20_000));
            // SimGrid would let two messages of one pair flow side by side.
            if (flow.source() != flow.destination()
                    && flows.stream()
                            .noneMatch(f -> f.source() == flow.source() && f.destination() == flow.destination())) {
                flows.add(flow);
                command.addAll(List.of(
                        "h" + flow.source(), "h" + flow.destination(), "" + flow.bytes(), flow.start() + "e-6"));
            }
        }
        double[] ours = Flow.arrivals(farm, HOSTS, new LinkCost(latency * VirtualTime.MICROSECOND, 1e12 / rate), flows);
        List<String> lines = execute(command).lines().toList();
        assertThat(lines).hasSize(count);
        for (String line : lines) {
            String[] words = line.split(" ", -1);
            int index = Integer.parseInt(words[0]);
            long start = flows.get(index).start();
            assertThat(ours[index] - start)
                    .isCloseTo(Double.parseDouble(words[1]) * 1e6 - start, withinPercentage(0.1));
        }
    }
}
