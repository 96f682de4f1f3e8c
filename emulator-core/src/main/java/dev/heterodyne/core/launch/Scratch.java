package dev.heterodyne.core.launch;

import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Region;
import org.jspecify.annotations.Nullable;

/** Off-heap memory that a worker keeps from one launch to the next. Guests reach it only by offset. */
final class Scratch {
    /** No launch looks addresses up here, so a wild global pointer cannot find this memory. */
    private static final AddressSpace HOST = new AddressSpace();

    private static final int ALIGNMENT = 256;

    private @Nullable Region region;

    /** The address of at least this many bytes, and margins of their own, which hold whatever was last left there. */
    long reserve(long bytes) throws OutOfGuestMemoryException {
        Region held = region;
        if (held == null || held.size() < bytes + 2 * Region.MARGIN_BYTES) {
            releaseIfOver(-1);
            held = HOST.allocate(bytes + 2 * Region.MARGIN_BYTES, ALIGNMENT);
            region = held;
        }
        return held.base() + Region.MARGIN_BYTES;
    }

    void releaseIfOver(long bytes) {
        if (region != null && region.size() > bytes) {
            HOST.release(region);
            region = null;
        }
    }
}
