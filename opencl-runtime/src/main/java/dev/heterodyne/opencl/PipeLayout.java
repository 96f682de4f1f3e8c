package dev.heterodyne.opencl;

import jdk.internal.misc.Unsafe;

/** The bytes of a pipe, as the device library's pipes.cl declares them. Kernels can write them all, so none is trusted. */
record PipeLayout(int packetBytes, int capacity) {
    /** A reservation has this many bits for the number of its first packet. */
    static final int MAX_CAPACITY = 1 << 30;

    static final int READ_END = 0;
    static final int WRITE_END = 1;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private static final int LINE_PAIR = 128;
    private static final int RING_AT = 3 * LINE_PAIR;
    private static final int CLAIMED = 0;
    private static final int ISSUED = 8;
    private static final int COMMITTED = 16;
    private static final int PUBLISHED = 24;

    long bytes() {
        return recordsAt() + places() * Long.BYTES;
    }

    /** Makes an empty pipe of zeroed memory. */
    void initialize(long address) {
        UNSAFE.putInt(address, packetBytes);
        UNSAFE.putInt(address + Integer.BYTES, capacity);
        UNSAFE.putInt(address + 2 * Integer.BYTES, (int) places() - 1);
        UNSAFE.putLong(address + 2 * Long.BYTES, recordsAt());
    }

    /** Commits what is still open at an end that no kernel is using, and tells whether anything was. */
    static boolean settle(long address, int end) {
        long counters = address + (1L + end) * LINE_PAIR;
        long issued = UNSAFE.getLongVolatile(null, counters + ISSUED);
        UNSAFE.putLongVolatile(null, counters + CLAIMED, issued);
        UNSAFE.putLongVolatile(null, counters + PUBLISHED, issued);
        return UNSAFE.getAndSetLong(null, counters + COMMITTED, issued) != issued;
    }

    private long places() {
        return Long.highestOneBit(2L * capacity - 1);
    }

    private long recordsAt() {
        return (RING_AT + places() * packetBytes + LINE_PAIR - 1) & -LINE_PAIR;
    }
}
