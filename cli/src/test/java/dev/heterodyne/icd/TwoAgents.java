package dev.heterodyne.icd;

import dev.heterodyne.core.run.EngineOptions;
import dev.heterodyne.core.run.Tier;
import dev.heterodyne.hsa.Agent;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.Computer;
import dev.heterodyne.hsa.ComputerProvider;
import dev.heterodyne.hsail.HsailAgent;
import dev.heterodyne.memory.AddressSpace;
import java.util.List;

/** The computer of these tests. It has a second device, and limits that do not depend on the machine. */
public final class TwoAgents implements ComputerProvider {
    @Override
    public Computer start() {
        var memory = new AddressSpace();
        return new Computer(
                memory, List.of(agent(memory, AgentInfo.Kind.GPU), agent(memory, AgentInfo.Kind.DSP)), null);
    }

    private static Agent agent(AddressSpace memory, AgentInfo.Kind kind) {
        int group = Integer.getInteger("maxGroupSize", 256);
        Tier tier = Tier.valueOf(System.getProperty("tier", "AUTOMATIC"));
        var info = new AgentInfo(kind.name(), kind.name(), kind, 2, 1000, 8L << 30, 6L << 30, 32 << 10, group, 64);
        return new HsailAgent(memory, info, new EngineOptions(2, tier, System.err::println));
    }
}
