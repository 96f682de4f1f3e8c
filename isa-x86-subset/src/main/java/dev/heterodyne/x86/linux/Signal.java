package dev.heterodyne.x86.linux;

/** Signal numbers, and sets of them as bits. */
final class Signal {
    static final int ILLEGAL = 4;
    static final int TRAP = 5;
    static final int BUS = 7;
    static final int ARITHMETIC = 8;
    static final int KILL = 9;
    static final int SEGMENTATION = 11;
    static final int PIPE = 13;
    static final int ALARM = 14;
    static final int CHILD = 17;
    static final int CONTINUE = 18;
    static final int STOP = 19;
    static final int FILE_SIZE = 25;
    static final int FIRST_QUEUED = 32;
    static final int LAST = 64;

    static final long ALL = -1;
    static final long UNBLOCKABLE = bit(KILL) | bit(STOP);
    static final long FAULTS = bit(ILLEGAL) | bit(BUS) | bit(ARITHMETIC) | bit(SEGMENTATION);

    /** These two say what the default is; all others end the process. With SIGURG and SIGWINCH. */
    static final long IGNORED = bit(CHILD) | bit(CONTINUE) | bit(23) | bit(28);

    /** With SIGTSTP, SIGTTIN and SIGTTOU. */
    static final long STOPPING = bit(STOP) | bit(20) | bit(21) | bit(22);

    // The ways to change a mask.
    static final int BLOCK = 0;
    static final int UNBLOCK = 1;
    static final int SET_MASK = 2;

    private static final String NAMES = """
            HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU \
            URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS""";

    private Signal() {}

    static long bit(int signal) {
        return 1L << (signal - 1);
    }

    static boolean isIn(int signal, long set) {
        return (set & bit(signal)) != 0;
    }

    static String name(int signal) {
        return signal < FIRST_QUEUED ? "SIG" + NAMES.split(" ", -1)[signal - 1] : "signal " + signal;
    }
}
