package dev.heterodyne.x86.gdb;

import dev.heterodyne.core.cpu.Processor;
import dev.heterodyne.x86.gdb.TracedThread.Mode;
import dev.heterodyne.x86.linux.GuestProcess;
import dev.heterodyne.x86.linux.GuestThread;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Where the debugger's thread and the guest's meet. When one thread stops, all do. Thread-safe. */
final class Debuggee {
    /** What a thread is to do next, with a signal to take or 0. */
    record Action(int thread, Mode mode, int signal) {
        static final int ALL = -1;
    }

    /** A thread that stays this long in a call that cannot be interrupted counts as stopped. It parks when that ends. */
    private static final int GRACE_MILLISECONDS = 100;

    final GuestProcess process;
    final Points points;

    private final Map<Processor, TracedThread> threads = new LinkedHashMap<>();

    /** The signals that are delivered without a stop: always, and once because the debugger itself sent them. */
    private BitSet passed = new BitSet();

    private final BitSet sent = new BitSet();

    private Mode modeOfNewThreads = Mode.HOLD;
    private boolean interruptWanted;
    private boolean detached;
    private @Nullable Stop end;

    Debuggee(GuestProcess process) {
        this.process = process;
        points = new Points(process.machine(), (processor, point) -> {
            TracedThread thread = threadOf(processor);
            if (thread != null) {
                thread.touches(point);
            }
        });
    }

    private synchronized @Nullable TracedThread threadOf(Processor processor) {
        return threads.get(processor);
    }

    // What the guest's threads call.

    synchronized void add(GuestThread guest) {
        threads.put(guest.cpu(), new TracedThread(guest, modeOfNewThreads));
    }

    synchronized void remove(GuestThread guest) {
        threads.remove(guest.cpu());
        notifyAll();
    }

    void run(GuestThread guest) {
        TracedThread thread = Objects.requireNonNull(threadOf(guest.cpu()));
        Mode mode = awaitTurn(thread);
        if (mode == Mode.HOLD) {
            // Signals may have come while it was stopped.
            return;
        }
        long start = guest.cpu().pc;
        Stop stop = thread.advance(mode == Mode.STEP, points);
        synchronized (this) {
            // A step into a blocking system call is undone when another thread stops.
            boolean undone = stop instanceof Stop.Stepped && thread.mode == Mode.HOLD && guest.cpu().pc == start;
            if (stop != null && !undone) {
                report(thread, stop);
            }
        }
    }

    synchronized int signalled(GuestThread guest, int signal) {
        TracedThread thread = Objects.requireNonNull(threads.get(guest.cpu()));
        thread.signal = signal;
        if (sent.get(signal)) {
            sent.clear(signal);
        } else if (!passed.get(signal) || thread.mode == Mode.STEP) {
            report(thread, new Stop.Signalled(guest.id(), signal));
            thread.takingSignal = true;
            awaitTurn(thread);
            thread.takingSignal = false;
        }
        if (thread.mode == Mode.STEP) {
            thread.stepsIntoSignal();
        }
        return thread.signal;
    }

    synchronized void end(Stop stop) {
        end = stop;
        notifyAll();
    }

    private void report(TracedThread thread, Stop stop) {
        if (!detached) {
            thread.pending = stop;
            thread.mode = Mode.HOLD;
            halt();
        }
    }

    private void halt() {
        modeOfNewThreads = Mode.HOLD;
        for (TracedThread thread : threads.values()) {
            if (thread.mode != Mode.HOLD) {
                thread.mode = Mode.HOLD;
                thread.haltedAt = System.nanoTime();
                thread.guest.interrupt();
            }
        }
    }

    /** Returns the mode in which it found the thread. */
    private synchronized Mode awaitTurn(TracedThread thread) {
        Mode found = thread.mode;
        thread.parked = true;
        if (found == Mode.HOLD) {
            notifyAll();
        }
        while (thread.mode == Mode.HOLD) {
            try {
                wait();
            } catch (InterruptedException e) {
                throw new IllegalStateException("nothing interrupts a guest's thread", e);
            }
        }
        thread.parked = false;
        return found;
    }

    // What the debugger calls.

    synchronized List<GuestThread> threads() {
        return threads.values().stream().map(thread -> thread.guest).toList();
    }

    synchronized void pass(BitSet signals) {
        passed = signals;
    }

    /** If the process is stopped already, this ends its next run, as the protocol asks. */
    synchronized void interrupt() {
        interruptWanted = true;
        if (!detached) {
            halt();
            notifyAll();
        }
    }

    /** Waits for the process to come to its first instruction, or to rest after an earlier debugger. */
    synchronized Stop attach() throws InterruptedException {
        awaitRest();
        interruptWanted = false;
        passed = new BitSet();
        return end != null ? end : new Stop.Signalled(threads().getFirst().id(), Signals.SIGTRAP);
    }

    /** A thread follows the first action that names it, or stays where it is. Returns when all have stopped again. */
    Stop resume(List<Action> actions) throws InterruptedException {
        for (int signal : assignSignals(actions)) {
            process.kill(signal);
        }
        synchronized (this) {
            Stop stop = takeStop(actions);
            if (stop != null) {
                return stop;
            }
            for (TracedThread thread : threads.values()) {
                thread.mode = actionFor(thread.guest.id(), actions).mode();
            }
            modeOfNewThreads = actionFor(Action.ALL, actions).mode();
            notifyAll();
            awaitRest();
            stop = takeStop(actions);
            return stop != null ? stop : new Stop.NoneRunning();
        }
    }

    /** Returns the signals that have to be sent, because their threads are not taking one now. */
    private synchronized int[] assignSignals(List<Action> actions) {
        BitSet fresh = new BitSet();
        for (TracedThread thread : threads.values()) {
            Action action = actionFor(thread.guest.id(), actions);
            if (action.mode() == Mode.HOLD || thread.pending instanceof Stop.Signalled) {
                continue;
            }
            if (thread.takingSignal) {
                // The choice stands even if another thread's stop is reported before this one runs.
                thread.signal = action.signal();
                thread.takingSignal = false;
            } else if (action.signal() != 0) {
                fresh.set(action.signal());
            }
        }
        sent.or(fresh);
        return fresh.stream().toArray();
    }

    private static Action actionFor(int thread, List<Action> actions) {
        return actions.stream()
                .filter(action -> action.thread() == thread || action.thread() == Action.ALL)
                .findFirst()
                .orElse(new Action(thread, Mode.HOLD, 0));
    }

    private void awaitRest() throws InterruptedException {
        while (end == null && (threads.isEmpty() || !threads.values().stream().allMatch(Debuggee::isAtRest))) {
            wait(GRACE_MILLISECONDS);
        }
    }

    private static boolean isAtRest(TracedThread thread) {
        long waited = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - thread.haltedAt);
        return thread.mode == Mode.HOLD
                && (thread.parked || (thread.guest.isInSystemCall() && waited >= GRACE_MILLISECONDS));
    }

    /**
     * Several threads may stop at once. A step goes first, since GDB would not expect it later. The others wait until
     * their threads are resumed.
     */
    private @Nullable Stop takeStop(List<Action> actions) {
        if (end != null) {
            return end;
        }
        TracedThread chosen = null;
        for (TracedThread thread : threads.values()) {
            Mode mode = actionFor(thread.guest.id(), actions).mode();
            if (mode != Mode.HOLD && hasStop(thread, mode)) {
                chosen = chosen == null || thread.pending instanceof Stop.Stepped ? thread : chosen;
            }
        }
        if (chosen != null) {
            Stop stop = chosen.pending;
            chosen.pending = null;
            return stop;
        }
        if (interruptWanted) {
            interruptWanted = false;
            return new Stop.Signalled(threadToBlame(actions), Signals.SIGINT);
        }
        return null;
    }

    /** Forgets what the debugger no longer asks for. */
    private boolean hasStop(TracedThread thread, Mode next) {
        boolean holds = switch (thread.pending) {
            case null -> false;
            case Stop.Hit(int _, Point point) ->
                points.contains(point) && (point.watches() || point.start() == thread.guest.cpu().pc);
            case Stop.Stepped _ -> next == Mode.STEP;
            default -> true;
        };
        thread.pending = holds ? thread.pending : null;
        return holds;
    }

    private int threadToBlame(List<Action> actions) {
        return threads().stream()
                .map(GuestThread::id)
                .filter(id -> actionFor(id, actions).mode() != Mode.HOLD)
                .findFirst()
                .orElse(threads().getFirst().id());
    }

    /** Lets the process run on by itself. A signal at which it is stopped is delivered, if it is one of those given. */
    synchronized void detach(BitSet delivered) {
        detached = true;
        modeOfNewThreads = Mode.CONTINUE;
        for (TracedThread thread : threads.values()) {
            thread.mode = Mode.CONTINUE;
            if (thread.takingSignal && !delivered.get(thread.signal)) {
                thread.signal = 0;
            }
        }
        notifyAll();
    }
}
