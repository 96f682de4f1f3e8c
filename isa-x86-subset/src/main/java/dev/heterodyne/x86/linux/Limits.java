package dev.heterodyne.x86.linux;

/** The resource limits that would starve the JVM if the host had them. The guest's are kept here instead. */
final class Limits {
    static final int STACK = 3;
    static final int CORE = 4;
    static final int ADDRESSES = 9;

    private static final int DATA = 2;
    private static final int PROCESSES = 6;
    private static final int DESCRIPTORS = 7;
    private static final int COUNT = 10;
    private static final int MOST_DESCRIPTORS = 1 << 20;

    /** For each resource, the soft limit and then the hard one. They are unsigned. */
    final long[] values = new long[2 * COUNT];

    static boolean isKept(int resource) {
        return resource == DATA
                || resource == STACK
                || resource == PROCESSES
                || resource == DESCRIPTORS
                || resource == ADDRESSES;
    }

    /** Takes the host's limits, and then lets the host have all the descriptors that it may. */
    void inherit() {
        try (Scratch scratch = new Scratch()) {
            long pair = scratch.words(0, 0);
            for (int resource = 0; resource < COUNT; resource++) {
                Host.SELF.call(Sys.PRLIMIT, 0, resource, 0, pair);
                values[2 * resource] = Raw.getLong(pair);
                values[2 * resource + 1] = Raw.getLong(pair + Long.BYTES);
            }
            Host.SELF.call(Sys.PRLIMIT, 0, DESCRIPTORS, scratch.words(hard(DESCRIPTORS), hard(DESCRIPTORS)));
        }
    }

    Limits copy() {
        var copy = new Limits();
        System.arraycopy(values, 0, copy.values, 0, values.length);
        return copy;
    }

    long soft(int resource) {
        return values[2 * resource];
    }

    long hard(int resource) {
        return values[2 * resource + 1];
    }

    /** The soft limit, or a ceiling if that is lower. */
    long atMost(int resource, long ceiling) {
        return Long.compareUnsigned(soft(resource), ceiling) < 0 ? soft(resource) : ceiling;
    }

    int descriptors() {
        return (int) atMost(DESCRIPTORS, MOST_DESCRIPTORS);
    }

    void set(int resource, long soft, long hard, boolean privileged) {
        Errno.require(Long.compareUnsigned(soft, hard) <= 0, Errno.EINVAL);
        Errno.require(privileged || Long.compareUnsigned(hard, hard(resource)) <= 0, Errno.EPERM);
        values[2 * resource] = soft;
        values[2 * resource + 1] = hard;
    }
}
