package dev.heterodyne.analysis.gpu;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.run.Meter;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.profile.Profiler;
import dev.heterodyne.memory.PageModel;

/** Measures an agent that runs its work-items in wavefronts. */
public final class GpuMeter implements Meter {
    final AgentInfo agent;
    final Profiler profiler;
    final PageModel pages;
    final boolean countsOnly;

    /** With {@code countsOnly} nothing is traced, and time is that of issuing the instructions. */
    public GpuMeter(AgentInfo agent, Profiler profiler, boolean countsOnly) {
        this.agent = agent;
        this.profiler = profiler;
        this.countsOnly = countsOnly;
        pages = new PageModel((int) agent.parameter("pageBytes"));
    }

    @Override
    public Gauge attach(Function kernel) {
        return new KernelGauge(this, kernel);
    }
}
