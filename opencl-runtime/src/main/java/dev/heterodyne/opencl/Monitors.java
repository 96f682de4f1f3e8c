package dev.heterodyne.opencl;

/** Waiting as C does it: an OpenCL call has no way to say that it was interrupted. */
final class Monitors {
    static final long FOREVER = 0;

    private Monitors() {}

    /** Waits on a monitor that the caller holds, in a loop of the caller's. */
    @SuppressWarnings("WaitNotInLoop")
    static void await(Object monitor, long milliseconds) {
        try {
            monitor.wait(milliseconds);
        } catch (InterruptedException _) {
            // Restoring the flag would turn the caller's loop into a spin.
        }
    }
}
