package dev.heterodyne.ncube.device;

import dev.heterodyne.core.run.EngineOptions;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.TimedAgent;
import dev.heterodyne.hsa.TimedDriver;
import dev.heterodyne.hsa.profile.Profiler;
import dev.heterodyne.memory.AddressSpace;
import org.jspecify.annotations.Nullable;

/** The cube as an agent. */
public final class CubeAgent extends TimedAgent {
    public CubeAgent(AddressSpace memory, AgentInfo info, EngineOptions options, @Nullable Profiler profiler) {
        super(memory, info, options, profiler);
    }

    @Override
    protected TimedDriver start() {
        return CubeDriver.create(memory, info(), options, profiler);
    }
}
