package dev.heterodyne.analysis.gpu;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.launch.Launch;
import dev.heterodyne.core.run.KernelAbort;
import dev.heterodyne.core.run.Meter;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.LaunchProfile;
import org.jspecify.annotations.Nullable;

/** Chooses which groups of each launch are traced. The choice depends on nothing but what the launch does. */
final class KernelGauge implements Meter.Gauge {
    /** A launch is traced whole if its first group suggests no more instructions than this. */
    private static final long WHOLE_INSTRUCTIONS = 2_000_000;

    /** Of a larger one, one group in this many is traced, within the bounds on instructions. */
    private static final int ONE_IN = 32;

    private static final long FEWEST_SAMPLED = 1_000_000;
    private static final long MOST_SAMPLED = 16_000_000;

    /** The sample is runs of neighbouring groups, which may share what is in the caches. */
    private static final int RUNS = 4;

    private final GpuMeter meter;
    private final String name;
    private final KernelMap map;

    KernelGauge(GpuMeter meter, Function kernel) {
        this.meter = meter;
        name = kernel.name();
        map = new KernelMap(kernel);
    }

    @Override
    public int counters() {
        return map.stretches.size();
    }

    @Override
    public @Nullable Function traced() {
        return meter.countsOnly ? null : map.traced;
    }

    @Override
    public void measure(Launch launch, Meter.Groups groups) throws KernelAbort {
        int width = meter.agent.wavefrontSize();
        Sample sample = meter.countsOnly
                ? null
                : new Sample(
                        map,
                        new MemoryModel(
                                meter.agent,
                                meter.pages.new View((int) meter.agent.parameter("tlbEntries")),
                                launch.memory,
                                map.sites.size()),
                        width);
        long traced = 0;
        boolean whole = false;
        try {
            if (sample == null) {
                groups.run(0, launch.groups());
            } else if (launch.groups() > 0) {
                Tracer tracer = new Tracer(sample, launch.groupItems(), width);
                launch.tracer = tracer;
                traced = runWithSample(launch, groups);
                tracer.endGroup();
                whole = traced == launch.groups() && !tracer.truncated;
            }
        } finally {
            LaunchProfile profile = new LaunchProfile(name);
            profile.listing = map.listing;
            profile.figures.put("tracedGroups", (double) traced / Math.max(1, launch.groups()));
            new Timing(meter.agent, launch, profile).model(map, sample, whole);
            meter.profiler.launched(meter.agent, launch.kernargAddress, profile);
        }
    }

    /** Returns how many groups were traced. The first run is at the start of the grid, and the last at its end. */
    private long runWithSample(Launch launch, Meter.Groups groups) throws KernelAbort {
        long all = launch.groups();
        groups.trace(0, 1);
        long each = Math.max(1, instructionsSoFar(launch));
        long wanted = all <= WHOLE_INSTRUCTIONS / each
                ? all
                : Math.max(1, Math.clamp(all / ONE_IN, FEWEST_SAMPLED / each, MOST_SAMPLED / each));
        long runs = wanted == all ? 1 : Math.min(RUNS, wanted);
        long length = wanted / runs;
        long next = 1;
        for (int run = 0; run < runs; run++) {
            long start = run == 0 ? 0 : run == runs - 1 ? all - length : (all - length) / (runs - 1) * run;
            if (start > next) {
                groups.run(next, start);
            }
            if (start + length > Math.max(next, start)) {
                groups.trace(Math.max(next, start), start + length);
            }
            next = start + length;
        }
        if (next < all) {
            groups.run(next, all);
        }
        return runs * length;
    }

    private long instructionsSoFar(Launch launch) {
        long sum = 0;
        for (Stretch stretch : map.stretches) {
            for (Stretch.Share share : stretch.shares.values()) {
                sum += share.counts.get(Counter.INSTRUCTIONS) * launch.counts[stretch.number];
            }
        }
        return sum;
    }
}
