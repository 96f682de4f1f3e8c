package dev.heterodyne.x86.linux;

import java.util.concurrent.Semaphore;

/** The host thread of a new guest thread. It waits until its creator has published its id. */
final class HostThread implements Runnable {
    /** Guest calls nest as JVM calls. */
    private static final long STACK_BYTES = 16 << 20;

    private final Task task;
    private final Semaphore identified = new Semaphore(0);
    private final Semaphore released = new Semaphore(0);

    HostThread(Task task) {
        this.task = task;
    }

    /** Returns the thread's id. */
    int start() {
        try {
            new Thread(null, this, "heterodyne-guest", STACK_BYTES).start();
        } catch (OutOfMemoryError e) {
            task.dispose();
            throw new Errno(Errno.EAGAIN);
        }
        identified.acquireUninterruptibly();
        return task.id();
    }

    void proceed() {
        released.release();
    }

    @Override
    public void run() {
        int id = (int) Host.SELF.call(Sys.GETTID);
        task.identify(id, id);
        identified.release();
        released.acquireUninterruptibly();
        task.run();
    }
}
