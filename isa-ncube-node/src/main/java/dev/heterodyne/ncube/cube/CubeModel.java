package dev.heterodyne.ncube.cube;

import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.CubeDescription;
import dev.heterodyne.interconnect.LinkCost;
import dev.heterodyne.interconnect.Topology;
import dev.heterodyne.interconnect.VirtualTime;

/**
 * The modelled machine. Times are picoseconds.
 *
 * @param sendTime what a message costs its sender's processor
 * @param pollTime what it costs to ask whether a message is there
 * @param io a node's own link to the files
 * @param bufferBytes the room at each node for messages that came before their receive, and again for those under way
 * @param eagerBytes the longest message that MPI sends without asking the receiver first
 * @param pageCacheBytes how much of shared memory a node holds at once, in a kernel
 */
public record CubeModel(
        int nodes,
        int megahertz,
        int memoryBytes,
        Topology topology,
        LinkCost link,
        long sendTime,
        long receiveTime,
        long pollTime,
        LinkCost io,
        int bufferBytes,
        int eagerBytes,
        int pageCacheBytes,
        int tlbEntries,
        int pageWalkCycles) {
    private static final long NANOSECOND = 1000;

    /** In the units of the platform file. docs/ncube-network.md says where the figures come from. */
    private record Preset(long overheadNanoseconds, long latencyNanoseconds, long bytesPerSecond) {}

    private static Preset preset(Topology topology) {
        return switch (topology) {
            case HYPERCUBE, RING, BUS -> new Preset(80_000, 1_000, 2_222_222);
            case ETHERNET -> new Preset(300_000, 150_000, 1_000_000);
            case ATM -> new Preset(300_000, 300_000, 16_875_000);
        };
    }

    /** The machine that a platform description's {@code ncube} is. */
    public static CubeModel of(AgentInfo info) {
        Topology topology = Topology.named(CubeDescription.network(info));
        Preset preset = preset(topology);
        return new CubeModel(
                info.computeUnits(),
                info.clockMegahertz(),
                (int) info.parameter("nodeMemoryBytes"),
                topology,
                link(
                        given(info, "linkNanoseconds", preset.latencyNanoseconds),
                        given(info, "linkBytesPerSecond", preset.bytesPerSecond)),
                given(info, "sendNanoseconds", preset.overheadNanoseconds) * NANOSECOND,
                given(info, "receiveNanoseconds", preset.overheadNanoseconds) * NANOSECOND,
                info.parameter("pollNanoseconds") * NANOSECOND,
                link(info.parameter("ioNanoseconds"), info.parameter("ioBytesPerSecond")),
                (int) info.parameter("bufferBytes"),
                (int) info.parameter("eagerBytes"),
                (int) info.parameter("pageCacheBytes"),
                (int) info.parameter("tlbEntries"),
                (int) info.parameter("pageWalkCycles"));
    }

    private static long given(AgentInfo info, String key, long preset) {
        return info.parameter(key) == AgentInfo.Parameter.UNSET ? preset : info.parameter(key);
    }

    private static LinkCost link(long nanoseconds, long bytesPerSecond) {
        return new LinkCost(nanoseconds * NANOSECOND, 1e12 / bytesPerSecond);
    }

    public long timeOf(long cycle) {
        return VirtualTime.ofCycles(cycle, megahertz);
    }

    /** The first cycle that does not begin before a time. */
    public long cycleAt(long time) {
        long cycle = VirtualTime.toCycles(time, megahertz);
        return timeOf(cycle) < time ? cycle + 1 : cycle;
    }
}
