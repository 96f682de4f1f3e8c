package dev.heterodyne.hsa;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** A signal that wakes the threads watching it at every change, so that one thread can wait on several. */
final class WatchedSignal implements Signal {
    private final long handle;
    private final List<Thread> watchers = new ArrayList<>();
    private List<Runnable> actions = new ArrayList<>();
    private volatile long value;
    private volatile long greatest;

    WatchedSignal(long handle, long value) {
        this.handle = handle;
        this.value = value;
        greatest = value;
    }

    /** Of all the values that it has had. */
    long greatest() {
        return greatest;
    }

    @Override
    public long handle() {
        return handle;
    }

    @Override
    public long load() {
        return value;
    }

    @Override
    public void store(long newValue) {
        runAll(replace(newValue));
    }

    @Override
    public void add(long delta) {
        apply(Update.ADD, delta, 0);
    }

    @Override
    public long apply(Update update, long operand, long second) {
        if (update == Update.NONE) {
            return value;
        }
        long old;
        List<Runnable> due;
        synchronized (this) {
            old = value;
            due = replace(
                    switch (update) {
                        case NONE -> old;
                        case EXCHANGE -> operand;
                        case COMPARE_EXCHANGE -> old == operand ? second : old;
                        case ADD -> old + operand;
                        case SUBTRACT -> old - operand;
                        case AND -> old & operand;
                        case OR -> old | operand;
                        case XOR -> old ^ operand;
                    });
        }
        runAll(due);
        return old;
    }

    @Override
    public void awaitZero() {
        try (var wait = new Wait(this)) {
            while (value != 0) {
                wait.pause();
            }
        }
    }

    @Override
    public void whenZero(Runnable action) {
        synchronized (this) {
            if (value != 0) {
                actions.add(action);
                return;
            }
        }
        action.run();
    }

    @Override
    public void close() {
        Signals.forget(handle);
    }

    synchronized void addWatcher(Thread thread) {
        watchers.add(thread);
    }

    synchronized void removeWatcher(Thread thread) {
        watchers.remove(thread);
    }

    /** Returns the actions that are now due. They run outside the lock, since they may wait on other signals. */
    private synchronized List<Runnable> replace(long newValue) {
        greatest = Math.max(greatest, newValue);
        value = newValue;
        for (int i = 0; i < watchers.size(); i++) {
            LockSupport.unpark(watchers.get(i));
        }
        if (newValue != 0 || actions.isEmpty()) {
            return List.of();
        }
        List<Runnable> due = actions;
        actions = new ArrayList<>();
        return due;
    }

    private static void runAll(List<Runnable> due) {
        for (int i = 0; i < due.size(); i++) {
            due.get(i).run();
        }
    }
}
