package dev.heterodyne.opencl;

import java.util.List;

/**
 * The three arguments that every clEnqueue call has.
 *
 * @param eventPointer where the command's own event goes, or null
 */
record WaitList(List<Event> events, long eventPointer) {
    static WaitList read(Arguments in, CommandQueue queue) throws ClException {
        List<Event> events = in.list(Event.class, Status.INVALID_EVENT_WAIT_LIST, Status.INVALID_EVENT_WAIT_LIST);
        requireIn(queue.context(), events);
        return new WaitList(events, in.word());
    }

    static void requireIn(Context context, List<Event> events) throws ClException {
        for (int i = 0; i < events.size(); i++) {
            ClException.require(events.get(i).context() == context, Status.INVALID_CONTEXT);
        }
    }
}
