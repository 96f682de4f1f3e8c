package dev.heterodyne.x86.linux;

import dev.heterodyne.core.cpu.GuestException;

/**
 * A debugger's hold on a process; children are not traced. A method that is given a thread is called on that thread,
 * and may block for as long as the thread is to stay stopped.
 */
public interface Tracer {
    /** The program is loaded, and no thread has started. */
    default void processStarts(GuestProcess process) {}

    /** Before the thread's first instruction. */
    default void threadStarts(GuestThread thread) {}

    /**
     * Takes the place of {@code Machine.run}. It must return whenever that or {@code Machine.step} has, since the thread
     * may have ended or have a signal to take; it is then called again. What it throws becomes a signal.
     */
    default void run(GuestThread thread) throws GuestException {
        thread.cpu().machine.run(thread.cpu());
    }

    /** Returns the signal to deliver in place of this one, or 0 for none. The registers may be changed. */
    default int signalled(GuestThread thread, int signal) {
        return signal;
    }

    /** Not called for the threads that end with their process. */
    default void threadEnds(GuestThread thread) {}

    /** The process exits with a status or, if the signal is not 0, dies of that. Called once, on any thread. */
    default void processEnds(int status, int signal) {}

    /** The process is about to become another program, which is not traced. */
    default void processExecutes() {}
}
