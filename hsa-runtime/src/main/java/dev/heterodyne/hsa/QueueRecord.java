package dev.heterodyne.hsa;

/** An {@code hsa_queue_t}, and after it the two indices, each on a cache line of its own. atomics.c has the same numbers. */
public final class QueueRecord {
    public static final int TYPE_AT = 0;
    public static final int FEATURES_AT = 4;
    public static final int RING_AT = 8;
    public static final int DOORBELL_AT = 16;
    public static final int SIZE_AT = 24;
    public static final int ID_AT = 32;
    public static final int WRITE_INDEX_AT = 64;
    public static final int READ_INDEX_AT = 128;
    public static final int BYTES = 192;

    private QueueRecord() {}
}
