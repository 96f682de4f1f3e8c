package dev.heterodyne.analysis.gpu;

import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.memory.Cache;
import dev.heterodyne.memory.MemoryView;
import dev.heterodyne.memory.PageModel;
import dev.heterodyne.memory.Region;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What wavefronts' requests meet in one launch: banks of local memory, the TLB and two caches, which start empty. */
final class MemoryModel {
    static final int LINE_BYTES = 64;

    private static final int BANKS = 32;
    private static final int BANK_BYTES = 4;

    /** One site's sums. */
    static final class Traffic {
        long requests;
        long transactions;

        /** The transactions that the same bytes would need if they lay side by side. */
        long leastTransactions;

        long conflicts;
        long l1Misses;
        long l2Misses;
        long memoryLines;
        long tlbMisses;

        /** An atomic request holds the second cache for a cycle for each lane that names its most wanted address. */
        long atomicCycles;
    }

    final Traffic[] traffic;
    final PageModel.View pages;

    private final MemoryView regions;
    private final Cache l1;
    private final Cache l2;
    private final long localLatency;
    private final long l1Latency;
    private final long l2Latency;
    private final long memoryLatency;
    private final long walkLatency;
    private final PageModel.@Nullable Placement[] lastPlacements;
    private final int[] bankLoads = new int[BANKS];
    private long[] addresses = {};

    MemoryModel(AgentInfo agent, PageModel.View pages, MemoryView regions, int sites) {
        this.pages = pages;
        this.regions = regions;
        l1 = new Cache((int) (agent.parameter("l1Bytes") / LINE_BYTES));
        l2 = new Cache((int) (agent.parameter("l2Bytes") / LINE_BYTES));
        localLatency = agent.parameter("localLatencyCycles");
        l1Latency = agent.parameter("l1LatencyCycles");
        l2Latency = agent.parameter("l2LatencyCycles");
        memoryLatency = agent.parameter("memoryLatencyCycles");
        walkLatency = agent.parameter("pageWalkCycles");
        lastPlacements = new PageModel.Placement[sites];
        traffic = new Traffic[sites];
        Arrays.setAll(traffic, _ -> new Traffic());
    }

    /** The region that a site used last. */
    @Nullable
    Region regionOf(Stretch.Site site) {
        PageModel.Placement placement = lastPlacements[site.number];
        return placement == null ? null : placement.region;
    }

    /** The next group may be on another compute unit. */
    void startGroup() {
        l1.clear();
    }

    /** Room for the addresses of the next request. */
    long[] addresses(int count) {
        if (addresses.length < count) {
            addresses = new long[count];
        }
        return addresses;
    }

    /** Returns how many cycles the wavefront waits. */
    long request(Stretch.Site site, int count) {
        Traffic sums = traffic[site.number];
        sums.requests++;
        long latency = site.local ? local(site, sums, count) : global(site, sums, count);
        return site.writes && !site.atomic ? 0 : latency;
    }

    /** Half a wavefront goes to the banks at a time. Lanes that read one word share it, but atomic operations queue. */
    private long local(Stretch.Site site, Traffic sums, int count) {
        int wordsEach = Math.ceilDiv(site.bytes, BANK_BYTES);
        long conflicts = 0;
        for (int start = 0; start < count; start += BANKS * site.parts) {
            int end = Math.min(count, start + BANKS * site.parts);
            sort(start, end);
            Arrays.fill(bankLoads, 0);
            int words = 0;
            int deepest = 0;
            for (int i = start; i < end; i++) {
                long word = addresses[i] / BANK_BYTES;
                if (i == start || site.atomic || word != addresses[i - 1] / BANK_BYTES) {
                    for (int part = 0; part < wordsEach; part++) {
                        deepest = Math.max(deepest, ++bankLoads[(int) (word + part) & (BANKS - 1)]);
                    }
                    words += wordsEach;
                }
            }
            sums.transactions += deepest;
            conflicts += deepest - Math.ceilDiv(words, BANKS);
        }
        sums.conflicts += conflicts;
        return localLatency + conflicts;
    }

    private long global(Stretch.Site site, Traffic sums, int filled) {
        int count = 0;
        for (int i = 0; i < filled; i++) {
            PageModel.Placement placement = placementOf(site, addresses[i]);
            // An access that was refused goes nowhere.
            if (placement != null) {
                long modelled = placement.modelled(addresses[i]);
                if (count == 0 || modelled / LINE_BYTES != addresses[count - 1] / LINE_BYTES) {
                    placement.touch(modelled, site);
                }
                addresses[count++] = modelled;
            }
        }
        sort(0, count);
        long latency = 0;
        long lastLine = -1;
        int distinct = 0;
        int mostWanted = 0;
        for (int i = 0, run = 0; i < count; i++) {
            run = i > 0 && addresses[i] == addresses[i - 1] ? run + 1 : 1;
            distinct += run == 1 ? 1 : 0;
            mostWanted = Math.max(mostWanted, run);
            while (lastLine < (addresses[i] + site.bytes - 1) / LINE_BYTES) {
                lastLine = Math.max(lastLine + 1, addresses[i] / LINE_BYTES);
                latency = Math.max(latency, transaction(site, sums, lastLine));
            }
        }
        sums.leastTransactions += Math.ceilDiv(distinct * site.bytes, LINE_BYTES);
        sums.atomicCycles += site.atomic ? mostWanted : 0;
        return latency;
    }

    private PageModel.@Nullable Placement placementOf(Stretch.Site site, long address) {
        PageModel.Placement last = lastPlacements[site.number];
        if (last == null || !last.region.contains(address)) {
            Region region = regions.find(address);
            last = region == null ? null : pages.place(region);
            lastPlacements[site.number] = last;
        }
        return last;
    }

    /** Writes and atomic operations pass the first cache by. The second writes back, and fetches nothing for a write. */
    private long transaction(Stretch.Site site, Traffic sums, long line) {
        sums.transactions++;
        long walk = 0;
        if (pages.walks(line * LINE_BYTES)) {
            sums.tlbMisses++;
            walk = walkLatency;
        }
        if (!site.writes && !site.atomic && l1.use(line, false) != Cache.Outcome.MISS) {
            return walk + l1Latency;
        }
        sums.l1Misses++;
        Cache.Outcome outcome = l2.use(line, site.writes);
        sums.memoryLines += outcome == Cache.Outcome.HIT ? 0 : 1;
        sums.l2Misses += outcome == Cache.Outcome.MISS ? 1 : 0;
        return walk + (outcome == Cache.Outcome.MISS ? memoryLatency : l2Latency);
    }

    /** Most requests are in order already. */
    private void sort(int start, int end) {
        for (int i = start + 1; i < end; i++) {
            if (addresses[i] < addresses[i - 1]) {
                Arrays.sort(addresses, start, end);
                return;
            }
        }
    }
}
