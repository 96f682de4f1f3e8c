package dev.heterodyne.hsa;

/** The part of a {@link Monitor} that sees an emulated CPU's accesses, and has to place them among the commands. */
public interface CpuMonitor {
    /** What follows all that the CPU has done and waited for so far, and none of its later accesses. */
    Moment release();

    /** The CPU's later accesses follow this moment. */
    void acquire(Moment seen);

    /** Nothing holds a command back any more. If that is because another has ended, this comes before that is told. */
    void commandStarts();

    void commandEnded(Moment moment);

    /** An OpenCL call is about to return. The monitor may hold it up while commands run. */
    void callReturns();

    /** The runtime is to write these bytes for the program. */
    void initialized(long address, long bytes);

    /** The program is being told that no command uses these bytes any more. */
    void handedBack(long address, long bytes);
}
