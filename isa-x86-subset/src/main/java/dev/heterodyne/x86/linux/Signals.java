package dev.heterodyne.x86.linux;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A process's signal actions and pending signals. Its lock also guards its threads' masks and queues. */
final class Signals {
    private static final int MOST_QUEUED = 32_768;

    final List<SignalFile> files = new ArrayList<>();

    private final LinuxProcess process;
    private final SignalAction[] actions = new SignalAction[Signal.LAST + 1];
    private final List<SignalInfo> shared = new ArrayList<>();

    /** With a parent's actions, if there is one. */
    Signals(LinuxProcess process, @Nullable Signals parent) {
        this.process = process;
        for (int signal = 1; signal <= Signal.LAST; signal++) {
            actions[signal] = parent == null ? SignalAction.DEFAULT : parent.action(signal);
        }
    }

    synchronized SignalAction action(int signal) {
        return actions[signal];
    }

    synchronized void setAction(int signal, SignalAction action) {
        actions[signal] = action;
        if (ignores(signal)) {
            discard(Signal.bit(signal));
        }
        if (signal == Signal.CHILD) {
            // These decide whether the host keeps zombies, and tells of stops.
            try (Scratch scratch = new Scratch()) {
                long onHost = scratch.words(
                        action.isIgnore() ? action.handler() : 0, action.flags() & SignalAction.ABOUT_CHILDREN, 0, 0);
                process.host.call(Sys.SIGACTION, signal, onHost, 0, Long.BYTES);
            }
        }
    }

    synchronized boolean ignores(int signal) {
        return actions[signal].isIgnore() || (actions[signal].isDefault() && Signal.isIn(signal, Signal.IGNORED));
    }

    private void discard(long set) {
        discard(shared, set);
        for (Task task : process.tasks) {
            discard(task.pending, set);
        }
        refreshFiles();
    }

    private static void discard(List<SignalInfo> queue, long set) {
        for (Iterator<SignalInfo> each = queue.iterator(); each.hasNext(); ) {
            if (Signal.isIn(each.next().signal(), set)) {
                each.remove();
            }
        }
    }

    /** Sends a signal to a thread, or to any. Returns false if too many are queued. */
    synchronized boolean post(SignalInfo info, @Nullable Task target) {
        int signal = info.signal();
        if (signal == Signal.CONTINUE) {
            discard(Signal.STOPPING);
        }
        Task taker = target == null ? taker(signal) : target;
        boolean open = taker != null && !Signal.isIn(signal, taker.blocked);
        if (open && ignores(signal)) {
            return true;
        }
        boolean fatal = open && actions[signal].isDefault() && !Signal.isIn(signal, Signal.STOPPING);
        if (fatal && (process.tracer == null || signal == Signal.KILL) && !process.launch.listsCalls) {
            // The thread may be inside an extension, and a long way from its next instruction.
            process.end(0, signal);
            return true;
        }
        List<SignalInfo> queue = target == null ? shared : target.pending;
        for (SignalInfo queued : queue) {
            if (queued.mergesWith(info)) {
                return true;
            }
        }
        if (queue.size() >= MOST_QUEUED && signal >= Signal.FIRST_QUEUED) {
            return false;
        }
        queue.add(info);
        refreshFiles();
        if (taker != null && taker.accepts(signal)) {
            taker.interrupt();
        }
        return true;
    }

    /** Like Linux, this prefers the first thread. */
    private @Nullable Task taker(int signal) {
        for (Task task : process.tasks) {
            if (task.accepts(signal)) {
                return task;
            }
        }
        return null;
    }

    /** Finds takers again, after a thread has changed its mask or ended. */
    synchronized void reroute() {
        for (SignalInfo info : shared) {
            Task taker = taker(info.signal());
            if (taker != null) {
                taker.interrupt();
            }
        }
    }

    synchronized void setMask(Task task, long blocked) {
        task.blocked = blocked & ~Signal.UNBLOCKABLE;
        if ((pending(task) & ~task.blocked) != 0) {
            task.interrupt();
        }
        reroute();
    }

    synchronized List<SignalInfo> pendingFor(Task task) {
        List<SignalInfo> all = new ArrayList<>(task.pending);
        all.addAll(shared);
        return all;
    }

    synchronized long pending(Task task) {
        return setOf(task.pending) | setOf(shared);
    }

    private static long setOf(List<SignalInfo> queue) {
        long set = 0;
        for (SignalInfo info : queue) {
            set |= Signal.bit(info.signal());
        }
        return set;
    }

    /** Removes the lowest pending signal of a set, with the thread's own before the process's. */
    synchronized @Nullable SignalInfo take(Task task, long set) {
        List<SignalInfo> queue = (setOf(task.pending) & set) != 0 ? task.pending : shared;
        long lowest = Long.lowestOneBit(setOf(queue) & set);
        for (int i = 0; i < queue.size(); i++) {
            if (Signal.isIn(queue.get(i).signal(), lowest)) {
                SignalInfo info = queue.remove(i);
                refreshFiles();
                return info;
            }
        }
        return null;
    }

    synchronized void refreshFiles() {
        if (!files.isEmpty()) {
            long all = 0;
            for (Task task : process.tasks) {
                all |= pending(task);
            }
            for (SignalFile file : files) {
                file.show(all);
            }
        }
    }
}
