package dev.heterodyne.interconnect;

import java.util.PriorityQueue;

/** Things to do, in order of virtual time. One thread uses it. */
public final class EventQueue {
    private static final int OF_THE_MODEL = -1;

    private record Event(long time, int agent, long serial, Runnable action) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            if (time != other.time) {
                return Long.compare(time, other.time);
            }
            return agent != other.agent ? Integer.compare(agent, other.agent) : Long.compare(serial, other.serial);
        }
    }

    private final PriorityQueue<Event> events = new PriorityQueue<>();
    private long now;
    private long serial;

    /** The time of the event that runs, or that ran last. */
    public long now() {
        return now;
    }

    /** Schedules a consequence of another event. Those of one time run in the order of scheduling. */
    public void at(long time, Runnable action) {
        at(time, OF_THE_MODEL, action);
    }

    /**
     * Schedules what an agent does. Agents act after the model's own events of that time, lowest number first, so it
     * does not matter which of them the host ran first.
     */
    public void at(long time, int agent, Runnable action) {
        if (time < now) {
            throw new IllegalStateException("an event at " + time + " ps lies before the present, " + now + " ps");
        }
        events.add(new Event(time, agent, serial++, action));
    }

    /** The time of the next event, or {@link VirtualTime#NEVER}. */
    public long nextTime() {
        Event next = events.peek();
        return next == null ? VirtualTime.NEVER : next.time;
    }

    public void runNext() {
        Event next = events.remove();
        now = next.time;
        next.action.run();
    }

    public void runAll() {
        while (!events.isEmpty()) {
            runNext();
        }
    }
}
