package dev.heterodyne.x86.linux;

import dev.heterodyne.memory.DirectCalls;
import java.util.ArrayList;
import java.util.List;

/** What the launcher, in src/main/c, does for Java. Results are the kernel's: an error is a negative number. */
final class Native implements DirectCalls {
    /** Carries timers' signals, and those that the host cannot keep blocked, to {@link OutsideSignals}. */
    static final int RELAY_SIGNAL = 62;

    /** Ends a {@link #callUnless} of the thread that it is sent to. */
    static final int KICK_SIGNAL = 63;

    private static final int WORDS = 0;
    private static final int ENVIRONMENT = 8;
    private static final int IGNORED = 16;
    private static final int BLOCKED = 24;
    private static final int DESCRIPTORS = 32;

    @Override
    public long call(int number, long a, long b, long c, long d, long e) {
        return call(number, a, b, c, d, e, 0);
    }

    private static native long inheritance();

    static native long call(long number, long a, long b, long c, long d, long e, long f);

    /** Gives {@link Errno#NOT_MADE} if the int at an address is not zero. */
    static native long callUnless(long flag, long number, long a, long b, long c, long d, long e, long f);

    /** See {@link Proxy}. */
    static native long startProxy(long mailbox, long stackTop);

    /**
     * Forks a child that appends the pages that it owns within some ranges to a file, and then becomes a new emulator
     * with only some descriptors. Both lists are of longs, and end with -1.
     */
    static native long forkEmulator(int handover, long ranges, long kept, long words);

    /** The launcher's own argument vector. */
    static long words() {
        return Raw.getLong(inheritance() + WORDS);
    }

    static long environment() {
        return Raw.getLong(inheritance() + ENVIRONMENT);
    }

    static long ignoredSignals() {
        return Raw.getLong(inheritance() + IGNORED);
    }

    static long blockedSignals() {
        return Raw.getLong(inheritance() + BLOCKED);
    }

    /** Those that were open before the JVM started. */
    static List<Integer> descriptors() {
        List<Integer> open = new ArrayList<>();
        for (long at = Raw.getLong(inheritance() + DESCRIPTORS); Raw.getLong(at) >= 0; at += Long.BYTES) {
            open.add((int) Raw.getLong(at));
        }
        return open;
    }
}
