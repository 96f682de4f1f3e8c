package dev.heterodyne.memory;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The host's plain memory: what the process has mapped, less what is known to be the JVM's or the emulator's. The
 * mappings are read when first needed, and again for an address that they lack, since a live host may have mapped it
 * since. An {@link EmulatedHost} is asked instead. Thread-safe.
 */
public final class HostMappings {
    /** Linux maps nothing at the lowest addresses, and gives a process none with the top byte set. */
    private static final long LOWEST_ADDRESS = 4096;

    private static final long ADDRESS_LIMIT = 1L << 56;

    /** After so many readings in vain the guest is using wild pointers, and must not pay for one at each. */
    private static final int FREE_MISSES = 16;

    private static final long PAUSE_NANOS = 10_000_000;

    private volatile List<Region> mappings = List.of();
    private int misses;
    private long lastMiss;

    /** The run of plain memory that holds an address. */
    public @Nullable Region find(long address) {
        Directory ours = Heap.directory();
        if (address < LOWEST_ADDRESS
                || address >= ADDRESS_LIMIT
                || ours.blockAt(address) != null
                || Window.covers(address)) {
            return null;
        }
        EmulatedHost emulated = EmulatedHost.current();
        Region mapping = emulated == null ? search(address) : emulated.mappingAt(address);
        if (mapping == null && emulated == null) {
            mapping = searchAfresh(address);
        }
        return mapping == null ? null : ours.between(mapping, address);
    }

    private synchronized @Nullable Region searchAfresh(long address) {
        Region mapping = search(address);
        if (mapping == null && (misses < FREE_MISSES || System.nanoTime() - lastMiss > PAUSE_NANOS)) {
            mappings = ProcessMaps.read();
            mapping = search(address);
            if (mapping == null) {
                misses++;
                lastMiss = System.nanoTime();
            }
        }
        return mapping;
    }

    private @Nullable Region search(long address) {
        List<Region> sorted = mappings;
        int low = 0;
        int high = sorted.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            Region mapping = sorted.get(middle);
            if (address < mapping.base()) {
                high = middle;
            } else if (address >= mapping.end()) {
                low = middle + 1;
            } else {
                return mapping;
            }
        }
        return null;
    }
}
