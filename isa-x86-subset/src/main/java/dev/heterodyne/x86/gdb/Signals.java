package dev.heterodyne.x86.gdb;

/** The protocol numbers signals in a way of its own, whatever the system. */
final class Signals {
    static final int SIGINT = 2;
    static final int SIGTRAP = 5;
    static final int SIGKILL = 9;

    private static final int LAST = 64;

    /** GDB's numbers for Linux's 0 to 32. It has no SIGSTKFLT, which becomes its unknown signal. */
    private static final int[] NUMBERS = {
        0, 1, 2, 3, 4, 5, 6, 10, 8, 9, 30, 11, 31, 13, 14, 15, 143, 20, 19, 17, 18, 21, 22, 16, 24, 25, 26, 27, 28, 23,
        32, 12, 77
    };

    private static final int GDB_SIG33 = 45;
    private static final int GDB_SIG64 = 78;

    private Signals() {}

    static int toGdb(int signal) {
        return signal < NUMBERS.length ? NUMBERS[signal] : signal < LAST ? signal - 33 + GDB_SIG33 : GDB_SIG64;
    }

    /** Returns 0 for a signal that Linux does not have. */
    static int fromGdb(long number) {
        int signal = LAST;
        while (signal > 0 && toGdb(signal) != number) {
            signal--;
        }
        return signal;
    }
}
