package dev.heterodyne.opencl;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The thread that calls the host back. No command waits for it, so a callback may take a lock that the host holds
 * while it waits for commands.
 */
final class Callbacks extends Thread {
    /**
     * Long enough for a callback that only takes note, and short enough not to matter when one is blocked. An emulated
     * CPU has to translate it first.
     */
    private static final long GRACE_MILLISECONDS = Host.guest() == null ? 20 : 1000;

    private static final Callbacks THREAD = new Callbacks();

    private final Object lock = new Object();
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private final AtomicLong posted = new AtomicLong();
    private final AtomicLong finished = new AtomicLong();
    private long givenUpAt = -1;

    private Callbacks() {
        super("heterodyne-callbacks");
        setDaemon(true);
    }

    static void begin() {
        THREAD.start();
    }

    static void post(Runnable callback) {
        synchronized (THREAD.lock) {
            THREAD.waiting.add(callback);
            THREAD.posted.incrementAndGet();
            THREAD.lock.notifyAll();
        }
    }

    /**
     * Waits a moment for the callbacks that are due. The specification promises no order, but programs expect the
     * callback to have run when clFinish or clReleaseMemObject returns.
     */
    static void letFinish() {
        long due = THREAD.posted.get();
        if (THREAD.finished.get() < due && !isInCallback()) {
            THREAD.awaitFinished(due);
        }
    }

    static boolean isCurrentThread() {
        return THREAD.equals(Thread.currentThread());
    }

    private static boolean isInCallback() {
        Guest guest = Host.guest();
        return isCurrentThread() || (guest != null && guest.callbacks.isRunByCurrentThread());
    }

    private void awaitFinished(long due) {
        long deadline = System.nanoTime() + GRACE_MILLISECONDS * 1_000_000;
        synchronized (lock) {
            // A callback that has outlasted one grace gets no second.
            while (finished.get() < due && finished.get() != givenUpAt) {
                if (System.nanoTime() - deadline >= 0) {
                    givenUpAt = finished.get();
                } else {
                    Monitors.await(lock, GRACE_MILLISECONDS);
                }
            }
        }
    }

    @Override
    public void run() {
        while (true) {
            try {
                take().run();
            } catch (RuntimeException | Error e) {
                Host.complainOfBug("a callback", e);
            }
            synchronized (lock) {
                finished.incrementAndGet();
                lock.notifyAll();
            }
        }
    }

    private Runnable take() {
        synchronized (lock) {
            while (waiting.isEmpty()) {
                Monitors.await(lock, Monitors.FOREVER);
            }
            return waiting.remove();
        }
    }
}
