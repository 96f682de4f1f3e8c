package dev.heterodyne.x86.linux;

import dev.heterodyne.core.jvm.RawMemory;

/**
 * The host's side of a {@code vfork} child: a real child process that shares our memory, and makes the calls that are
 * put in its mailbox. So the child has its own id, descriptors, directory and credentials, with no JVM of its own.
 */
final class Proxy extends Host {
    // As in children.c.
    private static final int GONE = 0;
    private static final int IDLE = 1;
    private static final int ASKED = 2;
    private static final int WORDS = 8;
    private static final int RESULT = 64;

    private static final int BYTES = 16 << 10;
    private static final int FUTEX_WAIT = 0;
    private static final int FUTEX_WAKE = 1;
    private static final int SET_DEATH_SIGNAL = 1;

    final int id;

    /** The mailbox is at the bottom of the proxy's stack. */
    private final long mailbox = RawMemory.UNSAFE.allocateMemory(BYTES);

    Proxy() {
        Raw.putInt(mailbox, IDLE);
        long result = Native.startProxy(mailbox, mailbox + BYTES);
        if (result < 0) {
            dispose();
        }
        id = (int) Errno.check(result);
    }

    @Override
    long call(int number, long... arguments) {
        if (number == Sys.EXECVE) {
            // Until now it was to die with the thread that drives it.
            call(Sys.PRCTL, SET_DEATH_SIGNAL, 0);
        }
        Raw.putLong(mailbox + WORDS, number);
        for (int i = 0; i < ARGUMENTS; i++) {
            Raw.putLong(mailbox + WORDS + (i + 1L) * Long.BYTES, i < arguments.length ? arguments[i] : 0);
        }
        if (RawMemory.UNSAFE.compareAndSetInt(null, mailbox, IDLE, ASKED)) {
            SELF.call(Sys.FUTEX, mailbox, FUTEX_WAKE, 1);
        }
        while (state() == ASKED) {
            SELF.call(Sys.FUTEX, mailbox, FUTEX_WAIT, ASKED);
        }
        return isGone() ? -Errno.ESRCH : Raw.getLong(mailbox + RESULT);
    }

    @Override
    long callUnless(long flag, int number, long[] all) {
        return call(number, all);
    }

    private int state() {
        return RawMemory.UNSAFE.getIntVolatile(null, mailbox);
    }

    @Override
    boolean isGone() {
        return state() == GONE;
    }

    void dispose() {
        RawMemory.UNSAFE.freeMemory(mailbox);
    }
}
