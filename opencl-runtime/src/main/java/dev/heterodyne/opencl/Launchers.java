package dev.heterodyne.opencl;

import dev.heterodyne.hsa.Agent;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The launchers of one command queue. An in-order queue needs one. In an out-of-order queue the kernels that run may be
 * waiting for one that has not started, so another launcher is opened whenever none has come free for a while.
 */
final class Launchers implements Runnable {
    /** Each has a thread. */
    private static final int MOST = 64;

    private final Context context;
    private final Agent agent;
    private final Deque<Launcher> idle = new ArrayDeque<>(1);
    private final Queue<Launch> waiting = new ArrayDeque<>();
    private int opened = 1;
    private boolean watched;
    private boolean moved;
    private boolean closed;

    /** A thread inherits its maker's floating-point modes and signal mask, so the host's threads open no launcher. */
    private static final class Watcher {
        static final ScheduledThreadPoolExecutor THREAD = new ScheduledThreadPoolExecutor(
                1, Thread.ofPlatform().name("heterodyne-launchers").daemon().factory());
    }

    Launchers(Context context, Agent agent) {
        this.context = context;
        this.agent = agent;
        idle.add(new Launcher(context, agent, this));
    }

    /** Comes before any queue runs out of order, in a call that is made aside from the host's threads. */
    static void expectSeveral() {
        Watcher.THREAD.prestartCoreThread();
    }

    void add(Launch launch, Queue<Command> ready) {
        Launcher launcher;
        synchronized (this) {
            launcher = idle.pollLast();
            if (launcher == null) {
                waiting.add(launch);
                watch();
                return;
            }
        }
        launcher.submitFrom(launch, ready);
    }

    /** The launch that a free launcher is to submit. If there is none, the launcher is no longer the caller's. */
    synchronized @Nullable Launch nextFor(Launcher launcher) {
        Launch next = waiting.poll();
        moved = true;
        if (closed) {
            launcher.close();
        } else if (next == null) {
            idle.add(launcher);
        }
        return next;
    }

    /** Patience grows with the number of launchers, so that kernels that are merely slow do not open many. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private synchronized void watch() {
        if (!watched && !waiting.isEmpty() && opened < MOST) {
            watched = true;
            moved = false;
            Watcher.THREAD.schedule(this, opened, TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public void run() {
        Queue<Command> ready = new ArrayDeque<>(1);
        try {
            if (claimAnother()) {
                var launcher = new Launcher(context, agent, this);
                launcher.submitFrom(nextFor(launcher), ready);
            }
        } catch (OutOfMemoryError e) {
            context.report("cannot run another kernel beside those of an out-of-order queue: " + e.getMessage());
        }
        synchronized (this) {
            watched = false;
            watch();
        }
        Command.runAll(ready);
    }

    private synchronized boolean claimAnother() {
        boolean stalled = !moved && !waiting.isEmpty();
        opened += stalled ? 1 : 0;
        return stalled;
    }

    /** For when no launch is left. */
    synchronized void close() {
        closed = true;
        for (Launcher launcher : idle) {
            launcher.close();
        }
    }
}
