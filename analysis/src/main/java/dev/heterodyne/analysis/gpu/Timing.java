package dev.heterodyne.analysis.gpu;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.launch.Launch;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.Counts;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.memory.Region;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a launch's counts and its sample into a profile. The parts of the agent work at the same time, so the launch
 * takes as long as the busiest needs.
 */
final class Timing {
    /** A wavefront passes through a quarter as many lanes, so its next instruction has to wait this long. */
    private static final int CYCLES_BETWEEN_ISSUES = 4;

    /** Past this many times the least that it could be, a cost is named as the cause. */
    private static final double WASTEFUL = 1.5;

    private static final double PERCENT = 100;

    /** What a launch may be limited by. */
    private enum Limit {
        ISSUE,
        LOCAL,
        L1,
        L2,
        MEMORY,
        LATENCY
    }

    private final AgentInfo agent;
    private final Launch launch;
    private final LaunchProfile profile;
    private final long groupsOnUnit;
    private final long residentWavefronts;

    /** For each limit, the cycles that each line needs of it. */
    private final Map<Limit, Map<Location, Double>> demands = new EnumMap<>(Limit.class);

    /** For each region, the misses of the second cache that the sample suggests. */
    private final Map<Region, Double> sampledMisses = new HashMap<>();

    private double leastTransactions;
    private double localPasses;

    Timing(AgentInfo agent, Launch launch, LaunchProfile profile) {
        this.agent = agent;
        this.launch = launch;
        this.profile = profile;
        groupsOnUnit = Math.max(1, Math.ceilDiv(launch.groups(), agent.computeUnits()));
        long wavefronts = Math.ceilDiv(launch.groupItems(), agent.wavefrontSize());
        long fitting = Math.min(
                agent.parameter("wavefrontsPerUnit") / wavefronts,
                agent.groupMemoryBytes() / Math.max(1, launch.groupBytes));
        residentWavefronts =
                wavefronts * Math.clamp(Math.min(fitting, agent.parameter("groupsPerUnit")), 1, groupsOnUnit);
    }

    void model(KernelMap map, @Nullable Sample sample, boolean whole) {
        if (sample != null && !whole) {
            map.stretches.forEach(stretch -> noteMisses(stretch, sample));
        }
        for (Stretch stretch : map.stretches) {
            long lanes = launch.counts[stretch.number];
            stretch.shares.forEach((line, share) -> profile.at(line).add(share.counts, lanes));
            if (sample != null && sample.lanes[stretch.number] > 0) {

                addSampled(stretch, sample);
            } else {
                addPasses(stretch, (double) lanes / Math.min(agent.wavefrontSize(), launch.groupItems()));
            }
        }
        long faults = 0;
        if (sample != null) {
            for (Map.Entry<Object, Long> site :
                    sample.memory.pages.faults(!whole).entrySet()) {
                Location line = ((Stretch.Site) site.getKey()).location;
                profile.at(line).add(Counter.PAGE_FAULTS, site.getValue());
                faults += site.getValue();
            }
        }
        conclude(faults * agent.parameter("pageFaultCycles"));
    }

    private void addPasses(Stretch stretch, double passes) {
        stretch.shares.forEach((line, share) -> {
            count(line, Counter.WAVEFRONT_INSTRUCTIONS, passes * share.counts.get(Counter.INSTRUCTIONS));
            onUnit(Limit.ISSUE, line, passes * share.issueCycles);
            onUnit(Limit.LATENCY, line, passes * share.issueCycles * CYCLES_BETWEEN_ISSUES / residentWavefronts);
        });
        if (stretch.branch != null) {
            count(stretch.branch, Counter.BRANCHES, passes);
        }
    }

    /** How many of the launch's passes through a stretch each sampled one stands for. */
    private double scaleOf(Stretch stretch, Sample sample) {
        return (double) launch.counts[stretch.number] / Math.max(1, sample.lanes[stretch.number]);
    }

    private void noteMisses(Stretch stretch, Sample sample) {
        for (Stretch.Site site : stretch.sites) {
            Region region = sample.memory.regionOf(site);
            if (region != null) {
                sampledMisses.merge(
                        region, scaleOf(stretch, sample) * sample.memory.traffic[site.number].l2Misses, Double::sum);
            }
        }
    }

    /** Traced groups miss what the others would have fetched. So a region that fits in the second cache is fetched once at most. */
    private double trueShareOfMisses(@Nullable Region region) {
        return region == null || region.size() > agent.parameter("l2Bytes")
                ? 1
                : Math.min(
                        1,
                        Math.ceilDiv(region.size(), MemoryModel.LINE_BYTES) / sampledMisses.getOrDefault(region, 0.0));
    }

    private void addSampled(Stretch stretch, Sample sample) {
        double scale = scaleOf(stretch, sample);
        addPasses(stretch, scale * sample.passes[stretch.number]);
        if (stretch.branch != null) {
            count(stretch.branch, Counter.DIVERGENT_BRANCHES, scale * sample.divergences[stretch.number]);
        }
        long waiting = stretch.sites.stream()
                .filter(site -> !site.writes || site.atomic)
                .count();
        for (Stretch.Site site : stretch.sites) {
            MemoryModel.Traffic sums = sample.memory.traffic[site.number];
            Location line = site.location;
            if (!site.writes || site.atomic) {
                onUnit(Limit.LATENCY, line, scale * sample.latencies[stretch.number] / waiting / residentWavefronts);
            }
            if (site.local) {
                count(line, Counter.LOCAL_REQUESTS, scale * sums.requests);
                count(line, Counter.BANK_CONFLICTS, scale * sums.conflicts);
                onUnit(Limit.LOCAL, line, scale * sums.transactions);
                localPasses += scale * sums.transactions;
            } else {
                addGlobal(line, sums, scale, trueShareOfMisses(sample.memory.regionOf(site)));
            }
        }
    }

    private void addGlobal(Location line, MemoryModel.Traffic sums, double scale, double missing) {
        double lineBytes = scale * MemoryModel.LINE_BYTES;
        count(line, Counter.GLOBAL_REQUESTS, scale * sums.requests);
        count(line, Counter.TRANSACTIONS, scale * sums.transactions);
        count(line, Counter.L1_MISSES, scale * sums.l1Misses);
        count(line, Counter.L2_MISSES, missing * scale * sums.l2Misses);
        count(line, Counter.TLB_MISSES, scale * sums.tlbMisses);
        count(line, Counter.MEMORY_BYTES, missing * lineBytes * sums.memoryLines);
        leastTransactions += scale * sums.leastTransactions;
        onUnit(Limit.L1, line, scale * sums.transactions);
        demand(
                Limit.L2,
                line,
                lineBytes * sums.l1Misses / agent.parameter("l2BytesPerCycle") + scale * sums.atomicCycles);
        demand(Limit.MEMORY, line, missing * lineBytes * sums.memoryLines / agent.parameter("memoryBytesPerCycle"));
    }

    private void count(Location line, Counter counter, double amount) {
        profile.at(line).add(counter, Math.round(amount));
    }

    /** Cycles that the compute units share out by groups. The one with the most groups counts. */
    private void onUnit(Limit limit, Location line, double cycles) {
        demand(limit, line, cycles * groupsOnUnit / Math.max(1, launch.groups()));
    }

    private void demand(Limit limit, Location line, double cycles) {
        demands.computeIfAbsent(limit, _ -> new LinkedHashMap<>()).merge(line, cycles, Double::sum);
    }

    private double total(Limit limit) {
        return demands.getOrDefault(limit, Map.of()).values().stream()
                .mapToDouble(Double::doubleValue)
                .sum();
    }

    private void conclude(long faultCycles) {
        Limit tightest = Limit.ISSUE;
        for (Limit limit : Limit.values()) {
            tightest = total(limit) > total(tightest) ? limit : tightest;
        }
        demands.getOrDefault(tightest, Map.of()).forEach((line, cycles) -> count(line, Counter.CYCLES, cycles));
        long working = (long) Math.ceil(total(tightest));
        long starting = agent.parameter("launchCycles");
        profile.cycles = starting + faultCycles + working;
        profile.figures.put("occupancy", (double) residentWavefronts / agent.parameter("wavefrontsPerUnit"));
        profile.figures.put("peakFlopsPerCycle", 2.0 * agent.computeUnits() * agent.wavefrontSize());
        profile.figures.put("peakBytesPerCycle", (double) agent.parameter("memoryBytesPerCycle"));
        profile.bottleneck = working >= Math.max(starting, faultCycles)
                ? explain(tightest)
                : starting >= faultCycles
                        ? "the cost of a launch, since each has little work"
                        : "page faults at the first touch of its memory";
    }

    private String explain(Limit limit) {
        Counts sums = new Counts();
        profile.lines.values().forEach(line -> sums.add(line, 1));
        double lanesUsed = sums.get(Counter.INSTRUCTIONS)
                / Math.max(1.0, (double) sums.get(Counter.WAVEFRONT_INSTRUCTIONS) * agent.wavefrontSize());
        double scatter = sums.get(Counter.TRANSACTIONS) / Math.max(1, leastTransactions);
        double conflicts = localPasses / Math.max(1, localPasses - sums.get(Counter.BANK_CONFLICTS));
        String uncoalesced = scatter > WASTEFUL
                ? format(": accesses that do not coalesce take %.1f times the transactions", scatter)
                : "";
        return switch (limit) {
            case ISSUE ->
                "instruction issue"
                        + (lanesUsed * WASTEFUL < 1
                                ? format(": only %.0f%% of the lanes are active", PERCENT * lanesUsed)
                                : "");
            case LOCAL ->
                "local memory"
                        + (conflicts > WASTEFUL
                                ? format(": bank conflicts make it %.1f times as slow", conflicts)
                                : "");
            case L1 -> "the first cache's bandwidth" + uncoalesced;
            case L2 ->
                sums.get(Counter.ATOMICS) > sums.get(Counter.L1_MISSES)
                        ? "atomic operations on the same addresses"
                        : "the second cache's bandwidth" + uncoalesced;
            case MEMORY -> "memory bandwidth" + uncoalesced;
            case LATENCY ->
                "latency, with " + residentWavefronts + (residentWavefronts == 1 ? " wavefront" : " wavefronts")
                        + " on a compute unit to hide it";
        };
    }

    private static String format(String pattern, double value) {
        return String.format(Locale.ROOT, pattern, value);
    }
}
