package dev.heterodyne.interconnect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NetworksTest {
    /** 2 us a link and 1 us a byte. */
    private static final LinkCost COST = new LinkCost(2 * VirtualTime.MICROSECOND, VirtualTime.MICROSECOND);

    private static double[] arrivals(Topology topology, Flow... flows) {
        return Flow.arrivals(topology, 16, COST, List.of(flows));
    }

    @ParameterizedTest
    @EnumSource
    void aMessageAloneTakesItsHopsAndItsBytes(Topology topology) {
        for (int to = 0; to < 16; to++) {
            int hops = switch (topology) {
                case HYPERCUBE -> Integer.bitCount(5 ^ to);
                case RING -> Math.min(Math.abs(5 - to), 16 - Math.abs(5 - to));
                case BUS, ETHERNET, ATM -> 1;
            };
            if (to != 5) {
                assertThat(arrivals(topology, new Flow(5, to, 100, 7))).containsExactly(7 + 2.0 * hops + 100);
            }
        }
    }

    /** The case that docs/ncube-network.md works out. */
    @Test
    void aBlockedWormHoldsTheLinksBehindIt() {
        double[] times = arrivals(
                Topology.HYPERCUBE,
                new Flow(1, 3, 100, 0),
                new Flow(0, 7, 50, 0),
                new Flow(0, 1, 10, 5),
                new Flow(3, 1, 10, 5));
        assertThat(times).containsExactly(102, 156, 168, 17);
    }

    @Test
    void routesOfOneExchangeShareNoLink() {
        Flow[] flows = IntStream.range(0, 16)
                .mapToObj(node -> new Flow(node, node ^ 13, 100, 0))
                .toArray(Flow[]::new);
        assertThat(arrivals(Topology.HYPERCUBE, flows)).containsOnly(106);
        assertThat(Topology.HYPERCUBE.route(16, 6, 6 ^ 13)).containsExactly(6, 7, 3, 11);
    }

    @Test
    void theOtherNetworksShareAsTheyShould() {
        Flow[] flows = {new Flow(0, 2, 100, 0), new Flow(1, 2, 40, 0), new Flow(4, 5, 10, 0)};
        assertThat(arrivals(Topology.RING, flows)).containsExactly(142, 42, 12);
        assertThat(arrivals(Topology.BUS, flows)).containsExactly(102, 144, 156);
        assertThat(arrivals(Topology.ETHERNET, flows)).containsExactly(152, 92, 32);
        assertThat(arrivals(Topology.ATM, flows)).containsExactly(142, 82, 12);
    }

    @ParameterizedTest
    @EnumSource
    void underLoadAllArriveAndNoneOvertakes(Topology topology) {
        var random = new Random(7);
        List<Flow> flows = new ArrayList<>();
        for (int i = 0; i < 600; i++) {
            int source = random.nextInt(8);
            flows.add(
                    new Flow(source, (source + random.nextInt(1, 8)) % 8, random.nextLong(3) * random.nextInt(200), i));
        }
        double[] times = Flow.arrivals(topology, 8, COST, flows);
        double[] latest = new double[64];
        for (int i = 0; i < times.length; i++) {
            Flow flow = flows.get(i);
            int pair = flow.source() * 8 + flow.destination();
            assertThat(times[i]).isGreaterThanOrEqualTo(Math.max(latest[pair], i + 2.0 + flow.bytes()));
            latest[pair] = times[i];
        }
    }

    @Test
    void aCountThatCannotBeIsRefusedWithTheNearest() {
        assertThat(Topology.HYPERCUBE.refusal(48)).endsWith("the nearest valid counts are 32 and 64");
        assertThat(Topology.HYPERCUBE.refusal(16384)).endsWith("the nearest valid count is 8192");
        assertThat(Topology.RING.refusal(0)).endsWith("the nearest valid count is 1");
        assertThat(Topology.ATM.refusal(48)).isNull();
    }

    @Test
    void cyclesSurviveTheirConversion() {
        for (int megahertz : new int[] {1, 7, 20, 333, 100_000}) {
            for (long cycles : new long[] {0, 1, 19, 1_000_003, 1L << 42}) {
                assertThat(VirtualTime.toCycles(VirtualTime.ofCycles(cycles, megahertz), megahertz))
                        .isEqualTo(cycles);
            }
        }
    }
}
