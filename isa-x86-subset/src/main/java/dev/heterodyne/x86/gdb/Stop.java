package dev.heterodyne.x86.gdb;

/** Why the process is not running. Signals have Linux's numbers. */
sealed interface Stop {
    record Stepped(int thread) implements Stop {}

    /** A thread stops before the instruction at a breakpoint, and after the one that touches a watchpoint. */
    record Hit(int thread, Point point) implements Stop {}

    record Signalled(int thread, int signal) implements Stop {}

    /** The threads that were let run have all ended, and others remain. */
    record NoneRunning() implements Stop {}

    /** The signal is 0 after an exit. */
    record Ended(int status, int signal) implements Stop {}

    /** The process becomes another program. */
    record Replaced() implements Stop {}
}
