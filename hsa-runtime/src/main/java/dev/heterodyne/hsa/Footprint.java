package dev.heterodyne.hsa;

import org.jspecify.annotations.Nullable;

/**
 * What a kernel takes of a core's local memory, beside its group segment.
 *
 * @param itemRounding the work-items of a group are counted up to a multiple of this
 */
public record Footprint(long fixedBytes, long itemBytes, int itemRounding, long capacity) {
    /** For an agent that keeps private memory elsewhere. */
    public static final Footprint NONE = new Footprint(0, 0, 1, Long.MAX_VALUE);

    public long bytesFor(long items, long groupBytes) {
        return fixedBytes + groupBytes + Math.ceilDiv(items, itemRounding) * itemRounding * itemBytes;
    }

    /** The largest group that fits, within a limit. It is 1 if none does. */
    public int mostItems(long groupBytes, int limit) {
        long fitting =
                itemBytes == 0 ? limit : (capacity - fixedBytes - groupBytes) / itemBytes / itemRounding * itemRounding;
        return Math.clamp(fitting, 1, limit);
    }

    /** Why a group does not fit, or null if it does. */
    public @Nullable String refusal(String kernel, long items, long groupBytes) {
        long needed = bytesFor(items, groupBytes);
        return needed <= capacity
                ? null
                : "kernel " + kernel + " needs " + needed + " bytes of local memory for a group of " + items
                        + (items == 1 ? " work-item" : " work-items") + ", private variables included, and a core has "
                        + capacity;
    }
}
