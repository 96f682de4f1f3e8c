package dev.heterodyne.cli;

import java.util.concurrent.CountDownLatch;

/** While it is open, a signal that would end this JVM only asks for an end, so that a report can still be written. */
final class Interruption implements AutoCloseable {
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean asked;

    Interruption() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            ask();
            try {
                closed.await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }));
    }

    void ask() {
        asked = true;
    }

    boolean isAsked() {
        return asked;
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
