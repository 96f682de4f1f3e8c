package dev.heterodyne.opencl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Turns the order of a queue into dependencies between commands. A failure spreads only along wait lists, so the queue
 * stays usable after one.
 */
final class CommandQueue extends ClObject {
    static final long OUT_OF_ORDER = 1;
    static final long PROFILING = 1 << 1;
    static final long ALL_PROPERTIES = OUT_OF_ORDER | PROFILING;

    private static final AtomicInteger LAST_NUMBER = new AtomicInteger();

    /** What a profile calls it. */
    final int number = LAST_NUMBER.incrementAndGet();

    private final Context context;
    private final Device device;
    private final Launchers launchers;
    private volatile long properties;

    /** What every later command waits for. In an in-order queue each command takes this place. */
    private @Nullable Command barrier;

    /** The unfinished commands of an out-of-order queue that no later marker or barrier waits for. */
    private final Set<Command> loose = new HashSet<>();

    private @Nullable Command tracedBarrier;
    private final List<Command> tracedLoose = new ArrayList<>(0);

    CommandQueue(Context context, Device device, long properties) {
        this.context = context;
        this.device = device;
        this.properties = properties;
        launchers = new Launchers(context, device.agent());
        if ((properties & OUT_OF_ORDER) != 0) {
            Launchers.expectSeveral();
        }
        context.hold();
    }

    Context context() {
        return context;
    }

    Device device() {
        return device;
    }

    Launchers launchers() {
        return launchers;
    }

    long properties() {
        return properties;
    }

    void setProperties(long properties) {
        if (((properties ^ this.properties) & OUT_OF_ORDER) != 0) {
            finish();
            Launchers.expectSeveral();
        }
        this.properties = properties;
    }

    boolean isProfiling() {
        return (properties & PROFILING) != 0;
    }

    void enqueue(Command command, WaitList waitList, boolean blocking) throws ClException {
        Host.checked(waitList.eventPointer(), waitList.eventPointer() == 0 ? 0 : Long.BYTES, true);
        ClException.require(command.acquire(), Status.INVALID_MEM_OBJECT);
        command.blocks = blocking;
        List<Event> events = waitList.events();
        for (int i = 0; i < events.size(); i++) {
            events.get(i).progress().addDependent(command, true);
        }
        order(command, events);
        Queue<Command> ready = new ArrayDeque<>(1);
        command.meetPrerequisite(ready);
        Command.runAll(ready);
        if (blocking) {
            boolean succeeded = command.await();
            Callbacks.letFinish();
            ClException.require(succeeded, Status.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        }
        if (waitList.eventPointer() != 0) {
            Host.putWord(waitList.eventPointer(), 0, new Event(command).handle());
        }
    }

    private synchronized void order(Command command, List<Event> events) {
        boolean hasNoWaitList = events.isEmpty();
        if (Progress.isOrderKept()) {
            trace(command, events);
        }
        if (barrier != null) {
            barrier.addDependent(command, false);
        }
        boolean isBarrier = command.type() == CommandType.BARRIER;
        if (hasNoWaitList && (isBarrier || command.type() == CommandType.MARKER)) {
            // Removing one by one, since clearing costs as much as the largest the set has ever been.
            for (Command earlier : List.copyOf(loose)) {
                earlier.addDependent(command, false);
                loose.remove(earlier);
            }
        }
        if (isBarrier || (properties & OUT_OF_ORDER) == 0) {
            barrier = command;
        } else {
            loose.add(command);
        }
    }

    /** The same rules as in {@link #order}, but commands that have ended still count. */
    private void trace(Command command, List<Event> events) {
        List<Progress> followed = new ArrayList<>();
        for (Event event : events) {
            followed.add(event.progress());
        }
        if (tracedBarrier != null) {
            followed.add(tracedBarrier);
        }
        boolean isBarrier = command.type() == CommandType.BARRIER;
        if (events.isEmpty() && (isBarrier || command.type() == CommandType.MARKER)) {
            followed.addAll(tracedLoose);
            tracedLoose.clear();
        }
        command.follows(followed);
        if (isBarrier || (properties & OUT_OF_ORDER) == 0) {
            tracedBarrier = command;
        } else {
            tracedLoose.add(command);
        }
    }

    /** Tells of the commands that have ended, which after a wait are all that were waited for. */
    private synchronized void showHost() {
        List<Command> ended = new ArrayList<>(tracedLoose);
        if (tracedBarrier != null) {
            ended.add(tracedBarrier);
        }
        ended.removeIf(command -> !command.isFinished());
        Progress.showHost(ended);
        tracedLoose.removeAll(new HashSet<>(ended));
    }

    synchronized void forget(Command finished) {
        if (finished.equals(barrier)) {
            barrier = null;
        } else if (!loose.isEmpty()) {
            loose.remove(finished);
        }
    }

    void finish() {
        for (Command command : unfinished()) {
            command.await();
        }
        if (Progress.isOrderKept()) {
            showHost();
        }
        Callbacks.letFinish();
    }

    private synchronized List<Command> unfinished() {
        List<Command> commands = loose.isEmpty() ? new ArrayList<>(1) : new ArrayList<>(loose);
        if (barrier != null) {
            commands.add(barrier);
        }
        return commands;
    }

    @Override
    void dispose() {
        launchers.close();
        context.drop();
    }
}
