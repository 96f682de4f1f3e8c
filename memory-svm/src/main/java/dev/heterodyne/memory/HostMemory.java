package dev.heterodyne.memory;

import java.lang.foreign.MemorySegment;

/** The host process's memory. Nothing here is checked: callers have already found the address in a region. */
public final class HostMemory {
    /** A segment whose offsets are host addresses. */
    public static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private HostMemory() {}
}
