package dev.heterodyne.memory;

import java.lang.foreign.MemorySegment;

/** A run of addresses that guests may use. */
public record Region(long base, long size, boolean writable) {
    /** So much on either side of a region that {@link #hasMargins} can be read, to no purpose, without a fault. */
    public static final int MARGIN_BYTES = 8192;

    /** Whether the region that starts at an address is one of our own allocations, and not the host's memory. */
    public static boolean hasMargins(long base) {
        Allocation allocation = Heap.near(base);
        return allocation != null && allocation.region.base == base;
    }

    /** The first address past the region. */
    public long end() {
        return base + size;
    }

    public boolean contains(long address) {
        return address >= base && address < end();
    }

    /** The region's bytes, for the emulator's own use until it is released. Only guests are kept from writing. */
    public MemorySegment segment() {
        return HostMemory.ALL.asSlice(base, size);
    }
}
