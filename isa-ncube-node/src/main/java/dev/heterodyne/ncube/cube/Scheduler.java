package dev.heterodyne.ncube.cube;

import dev.heterodyne.interconnect.EventQueue;
import dev.heterodyne.interconnect.VirtualTime;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;

/**
 * Runs nodes in rounds, and their calls in order of virtual time. A node learns of others only through calls that wait
 * for an answer, so between those it may run ahead, on any thread or in any process. An event takes place only when
 * every node that can run has passed its time. So the outcome does not depend on how the turns were cut, and a node
 * that waits costs the host nothing.
 */
public final class Scheduler {
    /** The cycles of a turn: about a millisecond of the host's, so that handing it to a thread costs little. */
    public static final long TURN = 1 << 22;

    public final EventQueue events = new EventQueue();

    private final CubeModel model;
    private final PriorityQueue<Resume> ready = new PriorityQueue<>();
    private final long[] instructions;
    private long earliestReady = VirtualTime.NEVER;
    private volatile boolean stopped;

    public Scheduler(CubeModel model) {
        this.model = model;
        this.instructions = new long[model.nodes()];
    }

    public void resume(Resume resume) {
        ready.add(resume);
        earliestReady = Math.min(earliestReady, model.timeOf(resume.cycle()));
    }

    /** Makes {@link #run} return after the present event or round. Any thread may call it. */
    public void stop() {
        stopped = true;
    }

    public long instructions() {
        long total = 0;
        for (long ofNode : instructions) {
            total += ofNode;
        }
        return total;
    }

    /**
     * Returns when nothing is left to happen.
     *
     * @param nodes gives each of some nodes a turn
     * @param kernel serves a node's call at its time, and sees to it that a node that waits is resumed
     */
    public void run(Function<List<Resume>, List<Burst>> nodes, ObjIntConsumer<Call> kernel) {
        while (true) {
            while (!stopped && events.nextTime() < earliestReady) {
                events.runNext();
            }
            if (stopped || ready.isEmpty()) {
                return;
            }
            for (Burst burst : nodes.apply(nextRound())) {
                int node = burst.node();
                instructions[node] = burst.instructions();
                for (Call call : burst.calls()) {
                    events.at(model.timeOf(call.cycle()), node, () -> kernel.accept(call, node));
                }
                if (burst.runsOn()) {
                    resume(new Resume(node, burst.cycle()));
                }
            }
        }
    }

    /** Nodes that are a turn ahead sit out, so that one in an endless loop does not starve the others. */
    private List<Resume> nextRound() {
        List<Resume> round = new ArrayList<>();
        long end = ready.element().cycle() + TURN;
        while (!ready.isEmpty() && ready.element().cycle() < end) {
            round.add(ready.remove());
        }
        earliestReady = ready.isEmpty()
                ? VirtualTime.NEVER
                : model.timeOf(ready.element().cycle());
        return round;
    }
}
