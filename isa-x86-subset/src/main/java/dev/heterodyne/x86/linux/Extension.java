package dev.heterodyne.x86.linux;

/**
 * A service for the guest beyond Linux's, such as OpenCL. Each process has its own. A method is called on the first
 * thread that it is given.
 */
public interface Extension {
    /** The program is loaded, and no thread has started. */
    default void processStarts(GuestProcess process) {}

    /** Asked only of numbers that Linux does not have. */
    default boolean handles(long number) {
        return false;
    }

    /** Returns the value for rax; the arguments are in the registers. A page fault that it throws gives -EFAULT. */
    default long systemCall(GuestThread thread, long number) {
        throw new IllegalStateException("system call " + number + " is not handled");
    }

    /** The child has yet to run, and to be given its id. */
    default void threadCreated(GuestThread parent, GuestThread child) {}

    /** Before a thread that joins it is woken. */
    default void threadEnds(GuestThread thread) {}

    /** Before the thread wakes those that wait at an address. This includes the wake that follows its end. */
    default void futexWakes(GuestThread thread, long address) {}

    /** After the thread has been woken there, or has found that it need not wait. */
    default void futexWaited(GuestThread thread, long address) {}

    /** These pages are about to be unmapped or replaced. Called on any of the guest's threads. */
    default void unmapping(long start, long end) {}

    /** The process is about to exit, die, or become another program. Called on any thread. */
    default void processEnds() {}
}
