package dev.heterodyne.hsa;

import dev.heterodyne.hsa.AgentInfo.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code ncube} agent, whose compute units are its nodes. docs/ncube-network.md explains the parameters. */
public final class CubeDescription {
    public static final String ID = "ncube";

    /** The names of the interconnect's topologies, which is not loaded just to list a device. */
    public static final List<String> NETWORKS = List.of("hypercube", "ring", "bus", "ethernet", "atm");

    private static final long SECOND = 1_000_000_000;
    private static final long FASTEST = 1_000_000_000_000L;

    static final AgentInfo DEFAULT = new AgentInfo(
            ID,
            "Heterodyne nCUBE",
            AgentInfo.Kind.DSP,
            16,
            20,
            2L << 30,
            512L << 20,
            64 << 10,
            1024,
            1,
            Set.of(),
            Map.ofEntries(
                    Map.entry("network", new Parameter(0, 0, NETWORKS.size() - 1, NETWORKS)),
                    Map.entry("sendNanoseconds", new Parameter(Parameter.UNSET, 0, SECOND)),
                    Map.entry("receiveNanoseconds", new Parameter(Parameter.UNSET, 0, SECOND)),
                    Map.entry("linkNanoseconds", new Parameter(Parameter.UNSET, 0, SECOND)),
                    Map.entry("linkBytesPerSecond", new Parameter(Parameter.UNSET, 1000, FASTEST)),
                    Map.entry("pollNanoseconds", new Parameter(20_000, 0, SECOND)),
                    Map.entry("ioNanoseconds", new Parameter(160_000, 0, SECOND)),
                    Map.entry("ioBytesPerSecond", new Parameter(2_222_222, 1000, FASTEST)),
                    Map.entry("bufferBytes", new Parameter(16 << 20, 1024, 1 << 30)),
                    Map.entry("eagerBytes", new Parameter(64 << 10, 0, 1 << 30)),
                    Map.entry("pageCacheBytes", new Parameter(16 << 20, 64 << 10, 1 << 30)),
                    Map.entry("tlbEntries", new Parameter(256, 2, 1 << 16)),
                    Map.entry("pageWalkCycles", new Parameter(20, 0, 1_000_000)),
                    Map.entry("nodeMemoryBytes", new Parameter(1 << 30, 16 << 20, Integer.MAX_VALUE))));

    private CubeDescription() {}

    /** A cube with another number of nodes and, unless that is null, another of the {@link #NETWORKS}. */
    public static AgentInfo with(AgentInfo cube, int nodes, @Nullable String network) {
        Map<String, Parameter> timing = new HashMap<>(cube.timing());
        if (network != null) {
            timing.computeIfPresent("network", (_, old) -> old.with(NETWORKS.indexOf(network)));
        }
        return new AgentInfo(
                cube.id(),
                cube.name(),
                cube.kind(),
                nodes,
                cube.clockMegahertz(),
                cube.globalMemoryBytes(),
                cube.maxAllocationBytes(),
                cube.groupMemoryBytes(),
                cube.maxGroupSize(),
                cube.wavefrontSize(),
                cube.features(),
                Map.copyOf(timing));
    }

    public static String network(AgentInfo cube) {
        return NETWORKS.get((int) cube.parameter("network"));
    }
}
