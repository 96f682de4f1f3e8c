package dev.heterodyne.x86.linux;

/** The kernel's {@code struct sigaction}. */
record SignalAction(long handler, long flags, long restorer, long mask) {
    static final SignalAction DEFAULT = new SignalAction(0, 0, 0, 0);
    static final SignalAction IGNORE = new SignalAction(1, 0, 0, 0);

    static final int BYTES = 32;

    /** SA_NOCLDSTOP and SA_NOCLDWAIT. */
    static final long ABOUT_CHILDREN = 3;

    static final long HAS_RESTORER = 0x400_0000;
    static final long ON_ALTERNATE_STACK = 0x800_0000;
    static final long RESTARTS = 0x1000_0000;
    static final long NESTS = 0x4000_0000;
    static final long ONCE = 0x8000_0000L;

    boolean isDefault() {
        return handler == DEFAULT.handler;
    }

    boolean isIgnore() {
        return handler == IGNORE.handler;
    }

    boolean has(long flag) {
        return (flags & flag) != 0;
    }
}
