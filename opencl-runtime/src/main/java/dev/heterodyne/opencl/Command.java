package dev.heterodyne.opencl;

import dev.heterodyne.hsa.CpuMonitor;
import dev.heterodyne.hsa.profile.CommandClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Work in a queue. It is run by whichever thread meets its last prerequisite: the host's if there was none, or else
 * the one that finished the command before. This class alone does nothing, which is what markers and maps need.
 */
class Command extends Progress {
    /** Not a status, but a time: when the work ended, which for a parent is before it is complete. */
    static final int ENDED = QUEUED + 1;

    private static final long PICOSECONDS_A_NANOSECOND = 1000;

    private final CommandType type;
    private final CommandQueue queue;
    private final List<Counted> held = new ArrayList<>();
    private final long @Nullable [] times;

    /** Starts at one, so that the command cannot run while it is being enqueued. */
    private final AtomicInteger prerequisites = new AtomicInteger(1);

    /** Whether the call that enqueued it waits for it. */
    boolean blocks;

    private volatile boolean doomed;
    private boolean endedEarlier;

    /** While tracing, what it comes after, whether or not that had ended when it was enqueued. */
    private List<Progress> followed = List.of();

    Command(CommandType type, CommandQueue queue) {
        super(QUEUED);
        this.type = type;
        this.queue = queue;
        times = queue.isProfiling() ? new long[ENDED + 1] : null;
        stamp(QUEUED);
    }

    /** Runs commands until none is ready. A loop, because chains of dependencies can be of any length. */
    static void runAll(Queue<Command> ready) {
        for (Command command = ready.poll(); command != null; command = ready.poll()) {
            command.takeMoment();
            if (command.doomed) {
                command.end(Status.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, ready);
            } else {
                command.enter(SUBMITTED);
                command.start(ready);
            }
        }
    }

    final void follows(List<Progress> earlier) {
        followHost();
        followed = earlier;
        stampModelled(QUEUED, endsAt);
    }

    private void takeMoment() {
        Tracing tracing = Tracing.current();
        if (tracing != null) {
            moment = tracing.after(moment, followed);
            trace(tracing);
        }
        for (int i = 0; i < followed.size(); i++) {
            endsAt = Math.max(endsAt, followed.get(i).endsAt);
        }
        followed = List.of();
    }

    /** Tells what the command is about to do to memory. */
    void trace(Tracing tracing) {}

    /** Sees to it that {@link #end} is called, now or later. */
    void start(Queue<Command> ready) {
        enter(RUNNING);
        perform();
        end(COMPLETE, ready);
    }

    /** The work of a command that needs no agent. */
    void perform() {}

    long bytesMoved() {
        return 0;
    }

    /** Called as the command ends, with the time from which it could have run. */
    CommandClock.Interval modelledTimes(CommandClock clock, long readyAt) {
        return doomed || bytesMoved() == 0
                ? new CommandClock.Interval(readyAt, readyAt, readyAt)
                : clock.transfer(type.call(), queue.number, readyAt, bytesMoved());
    }

    /** Runs whether the command succeeded or not, while it still holds its objects. */
    void beforeEnd() {}

    final CommandType type() {
        return type;
    }

    final CommandQueue queue() {
        return queue;
    }

    /** Names an object that must outlive the command. Nothing is held until the command is accepted. */
    final void uses(Counted object) {
        held.add(object);
    }

    /** Holds all that the command uses, or nothing if the host has already let one of the objects go. */
    final boolean acquire() {
        uses(queue);
        for (int i = 0; i < held.size(); i++) {
            if (!held.get(i).holdIfAlive()) {
                held.subList(i, held.size()).clear();
                dropAll();
                return false;
            }
        }
        return true;
    }

    final void addPrerequisite() {
        prerequisites.incrementAndGet();
    }

    final void meetPrerequisite(Queue<Command> ready) {
        if (prerequisites.decrementAndGet() == 0) {
            CpuMonitor cpu = Tracing.currentCpu();
            if (cpu != null) {
                cpu.commandStarts();
            }
            ready.add(this);
        }
    }

    /** Makes the command fail in its turn, without running. */
    final void doom() {
        doomed = true;
    }

    final void enter(int status) {
        stamp(status);
        advanceTo(status);
    }

    /** For a kernel that has ended and now waits for its children. */
    final void noteOwnEnd() {
        stamp(ENDED);
        endedEarlier = true;
    }

    final void end(int status, Queue<Command> ready) {
        beforeEnd();
        stamp(COMPLETE);
        CommandClock clock = clock();
        if (clock != null) {
            CommandClock.Interval ran = modelledTimes(clock, endsAt);
            stampModelled(SUBMITTED, endsAt);
            stampModelled(RUNNING, ran.start());
            stampModelled(ENDED, ran.ownEnd());
            stampModelled(COMPLETE, ran.end());
            endsAt = ran.end();
        }
        // Before anyone can see the status: memory that the host releases after clFinish must be free at once.
        dropAll();
        finish(status, ready);
        queue.forget(this);
        CpuMonitor cpu = Tracing.currentCpu();
        if (cpu != null) {
            cpu.commandEnded(moment);
        }
    }

    /** When the command reached the status, in nanoseconds. */
    final long timeOf(int status) throws ClException {
        if (times == null || status() != COMPLETE) {
            throw new ClException(Status.PROFILING_INFO_NOT_AVAILABLE);
        }
        return times[status == ENDED && !endedEarlier ? COMPLETE : status];
    }

    private void stamp(int status) {
        if (times != null) {
            times[status] = System.nanoTime();
        }
    }

    private void stampModelled(int status, long picoseconds) {
        if (times != null && clock() != null) {
            times[status] = picoseconds / PICOSECONDS_A_NANOSECOND;
        }
    }

    private void dropAll() {
        for (int i = 0; i < held.size(); i++) {
            held.get(i).drop();
        }
        held.clear();
    }
}
