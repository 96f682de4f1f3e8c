package dev.heterodyne.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Regions of the host's own memory, which may overlap. One thread at a time changes them, while any may search. */
final class AdoptedRegions {
    private final ConcurrentSkipListMap<Long, List<Region>> byBase = new ConcurrentSkipListMap<>();
    private final AtomicLong largest = new AtomicLong();

    void add(Region region) {
        List<Region> sameBase = new ArrayList<>(byBase.getOrDefault(region.base(), List.of()));
        sameBase.add(region);
        largest.set(Math.max(largest.get(), region.size()));
        byBase.put(region.base(), sameBase);
    }

    /** Returns whether the region was there. */
    boolean remove(Region region) {
        List<Region> sameBase = new ArrayList<>(byBase.getOrDefault(region.base(), List.of()));
        for (int i = 0; i < sameBase.size(); i++) {
            if (sameBase.get(i).size() == region.size()) {
                sameBase.remove(i);
                if (sameBase.isEmpty()) {
                    byBase.remove(region.base());
                } else {
                    byBase.put(region.base(), sameBase);
                }
                return true;
            }
        }
        return false;
    }

    /** Of the regions that hold an address, the one that reaches furthest. */
    @Nullable
    Region find(long address) {
        Region best = null;
        for (Map.Entry<Long, List<Region>> entry = byBase.floorEntry(address);
                entry != null && address - entry.getKey() < largest.get();
                entry = byBase.lowerEntry(entry.getKey())) {
            for (Region region : entry.getValue()) {
                if (region.contains(address) && (best == null || region.end() > best.end())) {
                    best = region;
                }
            }
        }
        return best;
    }
}
