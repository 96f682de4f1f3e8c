package dev.heterodyne.analysis.check;

import dev.heterodyne.memory.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the program has allocated, released and mapped. Thread-safe. */
final class Allocations {
    /** Part of a buffer that the host has mapped. */
    record Mapping(long address, long bytes, boolean forWriting) {
        /** Kernels may still read what is mapped only for reading. */
        boolean forbids(long start, long length, boolean writes) {
            return (forWriting || writes) && start < address + bytes && address < start + length;
        }
    }

    /** By address. A region is writable here if only kernels and commands can write it. */
    private final TreeMap<Long, Region> live = new TreeMap<>();

    /** What has been released and not yet reused. */
    private final TreeMap<Long, Region> freed = new TreeMap<>();

    private final List<Mapping> mappings = new ArrayList<>();

    synchronized void add(long base, long size, boolean shared) {
        for (Map.Entry<Long, Region> old = freed.lowerEntry(base + size);
                old != null && old.getValue().end() > base;
                old = freed.lowerEntry(base + size)) {
            freed.remove(old.getKey());
        }
        live.put(base, new Region(base, size, !shared));
    }

    synchronized void remove(long base, long size) {
        live.remove(base);
        freed.put(base, new Region(base, size, false));
        mappings.removeIf(mapping -> mapping.forbids(base, size, true));
    }

    synchronized void map(Mapping mapping) {
        mappings.add(mapping);
    }

    synchronized void unmap(long address) {
        mappings.stream()
                .filter(mapping -> mapping.address() == address)
                .findFirst()
                .ifPresent(mappings::remove);
    }

    synchronized List<Mapping> mappingsIn(long base, long size) {
        return mappings.isEmpty()
                ? List.of()
                : mappings.stream()
                        .filter(mapping -> mapping.forbids(base, size, true))
                        .toList();
    }

    private static @Nullable Region holding(NavigableMap<Long, Region> regions, long address) {
        Map.Entry<Long, Region> below = regions.floorEntry(address);
        return below != null && below.getValue().contains(address) ? below.getValue() : null;
    }

    /** Whether an address can be known to be uninitialized, which it cannot where the host writes unseen. */
    synchronized boolean holdsPoison(long address) {
        Region region = holding(live, address);
        return region != null && region.writable();
    }

    synchronized @Nullable Region freedAt(long address) {
        return holding(freed, address);
    }

    /** Names an address that no argument or variable is known to hold. */
    synchronized String describe(long address) {
        Region region = holding(live, address);
        return region == null
                ? "an address in the program's own memory"
                : "offset " + (address - region.base()) + " of an allocation (" + region.size() + " bytes)";
    }
}
