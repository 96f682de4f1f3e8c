package dev.heterodyne.memory;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every region that guests may touch. An address means the same byte to the host and to each agent. Thread-safe. */
public final class AddressSpace {
    /** Staggers its allocations, whatever other spaces have done. The heap's lock guards it. */
    long allocationCount;

    /** More than any host can map, and small enough that sums of sizes cannot overflow. */
    private static final long MAX_BYTES = 1L << 56;

    private static final long QUARANTINE_BYTES = 32L << 20;

    private final long capacity;
    private final List<Long> visits = new ArrayList<>();
    private final Deque<Allocation> awaitingVisitors = new ArrayDeque<>();
    private final Deque<Allocation> quarantined = new ArrayDeque<>();

    /** Made when first needed, since its classes take time to load. */
    private volatile @Nullable AdoptedRegions adopted;

    private long quarantinedBytes;
    private long used;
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
        Allocation allocation = Heap.allocate(size, alignment, writable, this);
        used += size;
        return allocation.region;
    }

    /** Opens memory that the host owns to guests. It may overlap other regions. */
    public synchronized Region adopt(long base, long size) {
        if (base <= 0 || size < 0 || size > MAX_BYTES || base + size < 0) {
            throw new IllegalArgumentException("no host memory has " + size + " bytes at 0x" + Long.toHexString(base));
        }
        AdoptedRegions regions = adopted;
        if (regions == null) {
            regions = new AdoptedRegions();
            adopted = regions;
        }
        Region region = new Region(base, size, true);
        regions.add(region);
        return region;
    }

    /** Closes a region to guests. Its memory goes back to the host once every visit now under way has ended. */
    public synchronized void release(Region region) {
        AdoptedRegions regions = adopted;
        if (regions == null || !regions.remove(region)) {
            awaitVisitors(close(region));
        }
    }

    /** Releases an allocation, and keeps its addresses from reuse for a while, so that stale pointers are caught. */
    public synchronized void quarantine(Region region) {
        Allocation allocation = close(region);
        if (allocation.block.mapped) {
            Pages.discard(allocation.block.start, allocation.block.end - allocation.block.start);
        }
        quarantined.add(allocation);
        quarantinedBytes += weightOf(allocation);
        while (quarantinedBytes > QUARANTINE_BYTES) {
            quarantinedBytes -= weightOf(quarantined.getFirst());
            awaitVisitors(quarantined.removeFirst());
        }
    }

    /** A mapping has given up its pages, and counts only so that the number of them is limited. */
    private static long weightOf(Allocation allocation) {
        return allocation.block.mapped ? Heap.MAPPED_BYTES / 8 : allocation.block.slotBytes;
    }

    private Allocation close(Region region) {
        Allocation allocation = Heap.near(region.base());
        if (allocation == null
                || !isOpen(allocation)
                || allocation.region.base() != region.base()
                || allocation.region.size() != region.size()) {
            throw new IllegalArgumentException("no region to release at 0x" + Long.toHexString(region.base()));
        }
        allocation.released = true;
        used -= region.size();
        return allocation;
    }

    private void awaitVisitors(Allocation allocation) {
        allocation.releasedAt = nextVisit;
        awaitingVisitors.add(allocation);
        freeUnvisited();
    }

    /** The allocation that holds an address, or else the adopted region that reaches furthest. */
    public @Nullable Region find(long address) {
        Allocation allocation = Heap.near(address);
        if (allocation != null && isOpen(allocation) && allocation.region.contains(address)) {
            return allocation.region;
        }
        AdoptedRegions regions = adopted;
        Region region = regions == null ? null : regions.find(address);
        EmulatedHost host = EmulatedHost.current();
        return region == null || host == null ? region : host.limit(region);
    }

    private boolean isOpen(Allocation allocation) {
        return allocation.owner == this && !allocation.released;
    }

    /** Whether an address is in an allocation that has been released, and has not yet been used again. */
    public boolean wasReleased(long address) {
        Allocation allocation = Heap.near(address);
        return allocation != null
                && allocation.owner == this
                && allocation.released
                && allocation.region.contains(address);
    }

    /** Whether an address is in an allocation, in a gap between them, or kept for later ones: not the host's own. */
    public static boolean isReserved(long address) {
        return Heap.directory().blockAt(address) != null || Window.covers(address);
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
            Heap.free(awaitingVisitors.removeFirst());
        }
    }
}
