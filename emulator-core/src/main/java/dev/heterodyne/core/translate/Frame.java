package dev.heterodyne.core.translate;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import dev.heterodyne.core.launch.Launch;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.launch.Worker;
import dev.heterodyne.core.plan.Assumptions;

/** The start of the off-heap block that translated code works in: what it is told of the launch, and its scratch. */
final class Frame {
    // Three ints each.
    static final int BLOCK_ID = 0;
    static final int BLOCK_ITEMS = 12;
    static final int GRID_SIZE = 24;

    static final int GROUP_BASE = 40;
    static final int COUNTERS = 48;

    /** Room for the lanes of a float16 and of an address's varying terms. */
    static final int SCRATCH = 64;

    static final int SCRATCH_VECTOR_BYTES = 512;
    private static final int SCRATCH_VECTORS = 24;

    /** The arguments of a call, eight bytes each, and then its result in the place of the first. */
    static final int EXCHANGE = SCRATCH + SCRATCH_VECTORS * SCRATCH_VECTOR_BYTES;

    // Four longs for each extent. A looked-up access has the first three, for the region that it last used.
    static final int START = 0;
    static final int READABLE = 8;
    static final int WRITABLE = 16;
    static final int POINTER = 24;
    static final int EXTENT_BYTES = 32;
    private static final int EXTENTS = EXCHANGE + Translation.MOST_PARAMETERS * Long.BYTES;

    private Frame() {}

    static int extent(int index) {
        return EXTENTS + index * EXTENT_BYTES;
    }

    /** Pointer arguments come from the facts, which are what the assumptions were checked against. */
    static void fill(long frame, Worker worker, Layout layout, Assumptions facts) {
        Launch launch = worker.launch();
        for (int d = 0; d < 3; d++) {
            UNSAFE.putInt(frame + GRID_SIZE + (long) d * Integer.BYTES, launch.gridSize[d]);
        }
        UNSAFE.putLong(frame + GROUP_BASE, worker.groupBase);
        UNSAFE.putLong(frame + COUNTERS, worker.counters);
        long[] bounds = launch.bounds;
        long entry = frame + EXTENTS;
        for (int at = 0; at < bounds.length; at += Launch.BOUNDS_STRIDE, entry += EXTENT_BYTES) {
            describe(entry, bounds[at + Launch.START], bounds[at + Launch.END], bounds[at + Launch.WRITE_END]);
        }
        for (int pointee : layout.pointees) {
            UNSAFE.putLong(frame + extent(pointee) + POINTER, facts.valueOf(pointee - 1));
        }
    }

    static void describe(long entry, long start, long end, long writeEnd) {
        UNSAFE.putLong(entry + START, start);
        UNSAFE.putLong(entry + READABLE, end - start);
        UNSAFE.putLong(entry + WRITABLE, writeEnd - start);
    }

    static void moveTo(long frame, Worker worker, boolean partial) {
        UNSAFE.putInt(frame + BLOCK_ID, worker.groupX);
        UNSAFE.putInt(frame + BLOCK_ID + Integer.BYTES, worker.groupY);
        UNSAFE.putInt(frame + BLOCK_ID + 2 * Integer.BYTES, worker.groupZ);
        for (int d = 0; partial && d < 3; d++) {
            UNSAFE.putInt(frame + BLOCK_ITEMS + (long) d * Integer.BYTES, worker.itemsIn(d));
        }
    }
}
