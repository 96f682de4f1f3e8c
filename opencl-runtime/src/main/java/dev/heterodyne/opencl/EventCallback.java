package dev.heterodyne.opencl;

/** A callback of clSetEventCallback. It keeps the event's handle valid until it has run. */
final class EventCallback implements Runnable {
    private final Event event;
    private final HostFunction function;
    private int reported;

    EventCallback(Event event, int trigger, HostFunction function) {
        this.event = event;
        this.function = function;
        reported = trigger;
        event.hold();
    }

    boolean postIfDue(int status) {
        if (status > reported) {
            return false;
        }
        if (status < 0) {
            reported = status;
        }
        Callbacks.post(this);
        return true;
    }

    @Override
    public void run() {
        if (reported <= Progress.COMPLETE) {
            event.progress().showHost();
        }
        function.call(event.handle(), reported);
        event.drop();
    }
}
