package dev.heterodyne.memory;

import jdk.internal.misc.Unsafe;

/** A region, and the host memory behind it. */
final class Allocation {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** Below this, clearing the bytes is cheaper than linking the system calls, and huge pages do not pay. */
    private static final long MAPPED_BYTES = 4L << 20;

    /** Mappings all start alike, so that equal indices in different buffers would share a cache set. */
    private static final long STAGGER_BYTES = 4096 + 256;

    private static final int STAGGER_STEPS = 16;

    final Region region;
    private final long start;
    private final long length;

    /** The first visit that can no longer have seen the region. */
    long releasedAt;

    Allocation(long size, long alignment, boolean writable, long serial) throws OutOfGuestMemoryException {
        long stagger = size < MAPPED_BYTES ? 0 : serial % STAGGER_STEPS * STAGGER_BYTES;
        // At least one byte is spare, so the address just past a region is never inside another.
        length = size + alignment + stagger;
        start = size < MAPPED_BYTES ? cleared(length) : Pages.map(length);
        if (start == 0) {
            throw new OutOfGuestMemoryException(size, "the host has no room");
        }
        region = new Region((start + stagger + alignment - 1) & -alignment, size, writable);
    }

    void free() {
        if (region.size() < MAPPED_BYTES) {
            UNSAFE.freeMemory(start);
        } else {
            Pages.unmap(start, length);
        }
    }

    private static long cleared(long length) {
        try {
            long address = UNSAFE.allocateMemory(length);
            UNSAFE.setMemory(address, length, (byte) 0);
            return address;
        } catch (OutOfMemoryError refused) {
            return 0;
        }
    }
}
