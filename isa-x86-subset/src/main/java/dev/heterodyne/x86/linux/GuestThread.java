package dev.heterodyne.x86.linux;

import dev.heterodyne.x86.cpu.Cpu;

/** A thread of the guest. It has a host thread to itself. */
public interface GuestThread {
    Cpu cpu();

    /** What {@code gettid} gives. The first thread has the process's id. */
    int id();

    GuestProcess process();

    /** Where it is in a system call, or else where it was last interrupted. Any thread may ask. */
    long lastAddress();

    /** Whether it is inside a system call or an {@link Extension}. Any thread may ask. */
    boolean isInSystemCall();

    /**
     * Makes {@code Machine.run} return soon, even from a blocked system call, which is then made again when the thread
     * goes on. Any thread may call this.
     */
    void interrupt();
}
