package dev.heterodyne.memory;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Every region that guests may touch. An address means the same byte to the host and to each agent. Thread-safe. */
public final class AddressSpace {
    /** More than any host can map, and small enough that sums of sizes cannot overflow. */
    private static final long MAX_BYTES = 1L << 56;

    private final long capacity;
    private final TreeMap<Long, Allocation> allocations = new TreeMap<>();
    private final TreeMap<Long, List<Region>> adopted = new TreeMap<>();
    private final List<Long> visits = new ArrayList<>();
    private final Deque<Allocation> awaitingVisitors = new ArrayDeque<>();
    private long largestAdopted;
    private long used;
    private long allocationCount;
    private long nextVisit;

    /** A space that is as large as the host allows. */
    public AddressSpace() {
        this(MAX_BYTES);
    }

    /** A space whose allocations together take no more than the given number of bytes. */
    public AddressSpace(long capacity) {
        this.capacity = Math.min(capacity, MAX_BYTES);
    }

    /** Zeroed memory. The alignment is a power of two. */
    public Region allocate(long size, long alignment) throws OutOfGuestMemoryException {
        return allocate(size, alignment, true);
    }

    /** Zeroed memory that guests can only read. Fill it through {@link Region#segment}. */
    public Region allocateReadOnly(long size, long alignment) throws OutOfGuestMemoryException {
        return allocate(size, alignment, false);
    }

    private synchronized Region allocate(long size, long alignment, boolean writable) throws OutOfGuestMemoryException {
        if (Long.bitCount(alignment) != 1 || alignment < 0 || alignment > MAX_BYTES) {
            throw new IllegalArgumentException("bad alignment " + alignment);
        }
        if (size < 0 || size > capacity - used) {
            throw new OutOfGuestMemoryException(size, (capacity - used) + " of " + capacity + " are free");
        }
        Allocation allocation = new Allocation(size, alignment, writable, allocationCount++);
        allocations.put(allocation.region.base(), allocation);
        used += size;
        return allocation.region;
    }

    /** Opens memory that the host owns to guests. It may overlap other regions. */
    public synchronized Region adopt(long base, long size) {
        if (base <= 0 || size < 0 || size > MAX_BYTES || base + size < 0) {
            throw new IllegalArgumentException("no host memory has " + size + " bytes at 0x" + Long.toHexString(base));
        }
        Region region = new Region(base, size, true);
        List<Region> sameBase = adopted.get(base);
        if (sameBase == null) {
            sameBase = new ArrayList<>();
            adopted.put(base, sameBase);
        }
        sameBase.add(region);
        largestAdopted = Math.max(largestAdopted, size);
        return region;
    }

    /** Closes a region to guests. Its memory goes back to the host once every visit now under way has ended. */
    public synchronized void release(Region region) {
        if (releaseAdopted(region)) {
            return;
        }
        Allocation allocation = allocations.get(region.base());
        if (allocation == null || allocation.region.size() != region.size()) {
            throw new IllegalArgumentException("no region to release at 0x" + Long.toHexString(region.base()));
        }
        allocations.remove(region.base());
        used -= region.size();
        allocation.releasedAt = nextVisit;
        awaitingVisitors.add(allocation);
        freeUnvisited();
    }

    private boolean releaseAdopted(Region region) {
        List<Region> sameBase = adopted.get(region.base());
        for (int i = 0; sameBase != null && i < sameBase.size(); i++) {
            if (sameBase.get(i).size() == region.size()) {
                sameBase.remove(i);
                if (sameBase.isEmpty()) {
                    adopted.remove(region.base());
                }
                return true;
            }
        }
        return false;
    }

    /** The region that holds an address. Of several, the one that reaches furthest. */
    public synchronized @Nullable Region find(long address) {
        Map.Entry<Long, Allocation> below = allocations.floorEntry(address);
        Region best = below != null && below.getValue().region.contains(address) ? below.getValue().region : null;
        for (Map.Entry<Long, List<Region>> entry = adopted.floorEntry(address);
                entry != null && address - entry.getKey() < largestAdopted;
                entry = adopted.lowerEntry(entry.getKey())) {
            for (Region region : entry.getValue()) {
                if (region.contains(address) && (best == null || region.end() > best.end())) {
                    best = region;
                }
            }
        }
        return best;
    }

    /** Starts a visit: until it ends, an allocation that was found stays mapped even if another thread releases it. */
    public synchronized long beginVisit() {
        visits.add(nextVisit);
        return nextVisit++;
    }

    public synchronized void endVisit(long visit) {
        visits.remove(Long.valueOf(visit));
        freeUnvisited();
    }

    private void freeUnvisited() {
        long oldest = visits.isEmpty() ? nextVisit : visits.getFirst();
        while (!awaitingVisitors.isEmpty() && awaitingVisitors.getFirst().releasedAt <= oldest) {
            awaitingVisitors.removeFirst().free();
        }
    }
}
