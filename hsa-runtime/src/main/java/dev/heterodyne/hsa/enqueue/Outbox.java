package dev.heterodyne.hsa.enqueue;

import dev.heterodyne.memory.Region;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one kernel leaves for us while it runs: {@code Outbox} in enqueue.cl. It is read once that kernel has ended. */
final class Outbox {
    private static final int USED_AT = 0;
    private static final int LAST_SET_AT = 8;

    static final int HEADER_BYTES = 16;

    private final Region region;

    Outbox(Region region) {
        this.region = region;
    }

    void empty() {
        Words.putLong(region.base() + USED_AT, 0);
        Words.putInt(region.base() + LAST_SET_AT, 0);
    }

    /** In the order of the calls; null if any is not well formed. */
    @Nullable
    List<Request> requests(Blocks blocks, int maxGroupSize) {
        long used = Words.getLong(region.base() + USED_AT);
        if (used < 0 || used > region.size() - HEADER_BYTES) {
            return null;
        }
        List<Request> requests = new ArrayList<>();
        for (long at = 0; at < used; at += requests.getLast().bytes()) {
            Request request = Request.read(region.base() + HEADER_BYTES + at, used - at, blocks, maxGroupSize);
            if (request == null) {
                return null;
            }
            requests.add(request);
        }
        return requests;
    }

    /** The head of a list of the awaited user events that the kernel has set, or zero. */
    int lastSet() {
        return Words.getInt(region.base() + LAST_SET_AT);
    }
}
