package dev.heterodyne.pacdsp;

import dev.heterodyne.core.run.EngineOptions;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.TimedAgent;
import dev.heterodyne.hsa.TimedDriver;
import dev.heterodyne.hsa.profile.Profiler;
import dev.heterodyne.memory.AddressSpace;
import org.jspecify.annotations.Nullable;

/** The PACDUO. */
public final class PacduoAgent extends TimedAgent {
    /** With a profiler, every launch runs in modelled time. */
    public PacduoAgent(AddressSpace memory, AgentInfo info, EngineOptions options, @Nullable Profiler profiler) {
        super(memory, info, options, profiler);
    }

    @Override
    protected TimedDriver start() {
        return Driver.create(memory, info(), options, profiler);
    }

    @Override
    public int hostThreads() {
        return profiler == null ? options.threads() : 1;
    }
}
