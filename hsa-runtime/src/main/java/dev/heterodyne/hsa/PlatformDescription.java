package dev.heterodyne.hsa;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * The agents that the computer has, in the order in which they are listed.
 *
 * @param host the timing parameters of the CPU, and of the bus that copies cross
 */
public record PlatformDescription(List<AgentInfo> agents, Map<String, AgentInfo.Parameter> host) {
    /** The figures are our own choice and describe no real chip. */
    private static final AgentInfo HSAIL = new AgentInfo(
            "hsail",
            "Heterodyne HSAIL GPU",
            AgentInfo.Kind.GPU,
            8,
            1000,
            4L << 30,
            1L << 30,
            64 << 10,
            1024,
            64,
            Set.of(AgentInfo.Feature.values()),
            Map.ofEntries(
                    parameter("wavefrontsPerUnit", 40, 1, 4096),
                    parameter("groupsPerUnit", 16, 1, 4096),
                    parameter("l1Bytes", 16 << 10, 64, 1 << 20),
                    parameter("l2Bytes", 2 << 20, 64, 256 << 20),
                    parameter("l2BytesPerCycle", 256, 1, 1 << 20),
                    parameter("memoryBytesPerCycle", 128, 1, 1 << 20),
                    parameter("localLatencyCycles", 20, 0, 100_000),
                    parameter("l1LatencyCycles", 40, 0, 100_000),
                    parameter("l2LatencyCycles", 150, 0, 100_000),
                    parameter("memoryLatencyCycles", 400, 0, 100_000),
                    parameter("pageBytes", 64 << 10, 4096, 1 << 30),
                    parameter("tlbEntries", 256, 1, 1 << 16),
                    parameter("pageWalkCycles", 300, 0, 1_000_000),
                    parameter("pageFaultCycles", 200, 0, 1_000_000_000),
                    parameter("launchCycles", 2000, 0, 1_000_000_000)));

    private static final Map<String, AgentInfo.Parameter> HOST = Map.ofEntries(
            parameter("clockMegahertz", 2000, 1, 100_000),
            parameter("busLatencyNanoseconds", 1000, 0, 1_000_000_000),
            parameter("busMegabytesPerSecond", 16_000, 1, 100_000_000));

    /** docs/pacduo.md says which of these figures are published. */
    private static final AgentInfo PACDUO = new AgentInfo(
            "pacduo",
            "Heterodyne PACDUO",
            AgentInfo.Kind.DSP,
            2,
            250,
            2L << 30,
            512L << 20,
            64 << 10,
            256,
            1,
            Set.of(AgentInfo.Feature.DEVICE_ENQUEUE),
            Map.ofEntries(
                    parameter("localMemoryBytes", 256 << 10, 1 << 10, 2 << 20),
                    parameter("sharedMemoryBytes", 128 << 10, 0, 8 << 20),
                    parameter("sharedWaitCycles", 2, 0, 1000),
                    parameter("globalReadWaitCycles", 17, 0, 1000),
                    parameter("globalWriteWaitCycles", 8, 0, 1000),
                    parameter("busCycles", 6, 0, 1000),
                    parameter("dmaSetupCycles", 30, 0, 1_000_000),
                    parameter("dmaBytesPerCycle", 4, 1, 1024),
                    parameter("launchCycles", 2000, 0, 1_000_000_000),
                    parameter("dispatchCycles", 150, 0, 1_000_000),
                    parameter("mailboxCycles", 20, 0, 1_000_000),
                    parameter("contextSwitchCycles", 120, 0, 1_000_000),
                    parameter("pageBytes", 64 << 10, 4096, 1 << 30),
                    parameter("tlbEntries", 32, 1, 1 << 16),
                    parameter("pageWalkCycles", 34, 0, 1_000_000),
                    parameter("pageFaultCycles", 500, 0, 1_000_000_000)));

    private static Map.Entry<String, AgentInfo.Parameter> parameter(String key, long value, long least, long most) {
        return Map.entry(key, new AgentInfo.Parameter(value, least, most));
    }

    public PlatformDescription {
        agents = List.copyOf(agents);
    }

    public long hostParameter(String key) {
        return Objects.requireNonNull(host.get(key), key).value();
    }

    /** The numbers that {@link #with} can change, by names such as {@code hsail.computeUnits} and {@code hsail.l2Bytes}. */
    public Map<String, Long> parameters() {
        Map<String, Long> all = new LinkedHashMap<>();
        for (AgentInfo agent : agents) {
            Map<String, Long> own = new TreeMap<>(Map.of(
                    "computeUnits",
                    (long) agent.computeUnits(),
                    "clockMegahertz",
                    (long) agent.clockMegahertz(),
                    "globalMemoryBytes",
                    agent.globalMemoryBytes(),
                    "maxAllocationBytes",
                    agent.maxAllocationBytes(),
                    "groupMemoryBytes",
                    (long) agent.groupMemoryBytes(),
                    "maxGroupSize",
                    (long) agent.maxGroupSize()));
            agent.timing().forEach((key, parameter) -> {
                if (parameter.names().isEmpty()) {
                    own.put(key, parameter.value());
                }
            });
            own.forEach((key, value) -> all.put(agent.id() + "." + key, value));
        }
        new TreeMap<>(host).forEach((key, parameter) -> all.put("host." + key, parameter.value()));
        return all;
    }

    /**
     * This description with one of its {@link #parameters} changed.
     *
     * @throws BadSettingException if there is none of that name, or the value is not one of its
     */
    public PlatformDescription with(String name, String value) {
        if (!parameters().containsKey(name)) {
            String owner = name.substring(0, name.indexOf('.') + 1);
            List<String> near = parameters().keySet().stream()
                    .filter(known -> !owner.isEmpty() && known.startsWith(owner))
                    .map(known -> known.substring(owner.length()))
                    .toList();
            throw new BadSettingException("there is no parameter \"" + UserFiles.excerpt(name) + "\"; "
                    + (near.isEmpty()
                            ? "a platform's are named like hsail.computeUnits or host.clockMegahertz"
                            : "after \"" + owner + "\" can come " + String.join(", ", near)));
        }
        String owner = name.substring(0, name.indexOf('.'));
        String key = name.substring(owner.length() + 1);
        boolean timed = agents.stream()
                .anyMatch(agent -> agent.id().equals(owner) && agent.timing().containsKey(key));
        return PlatformFile.change(
                this,
                owner.equals("host")
                        ? List.of(owner, key)
                        : timed ? List.of("agents", owner, "timing", key) : List.of("agents", owner, key),
                value);
    }

    public static PlatformDescription defaults() {
        return new PlatformDescription(List.of(HSAIL, PACDUO, CubeDescription.DEFAULT), HOST);
    }

    /**
     * The defaults, with the changes that a JSON file names.
     *
     * @throws BadSettingException with the file, line and cause
     */
    public static PlatformDescription read(Path file) {
        return PlatformFile.read(file, defaults());
    }
}
