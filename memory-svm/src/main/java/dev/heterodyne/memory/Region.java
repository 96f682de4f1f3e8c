package dev.heterodyne.memory;

import java.lang.foreign.MemorySegment;

/** A run of addresses that guests may use. */
public record Region(long base, long size, boolean writable) {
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
