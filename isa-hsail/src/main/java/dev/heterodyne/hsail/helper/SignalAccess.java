package dev.heterodyne.hsail.helper;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.Signal;
import dev.heterodyne.hsa.Signals;

/** An operation on a signal. Takes the handle and the operands, and gives the old value. */
public final class SignalAccess extends Helper {
    /** For a work-item to call when it has not seen what it waits for. Once all have, the host's core is let go. */
    public static final Helper REST = new Helper() {
        @Override
        long run(Group group, long first, long second) {
            if (++group.failedPolls % group.items() == 0) { LockSupport.parkNanos(REST_NANOS); }
            return 0;
        }
    };

    private static final long REST_NANOS = 20_000;

    private final Signal.Update update;
    private final Location location;

    public SignalAccess(Signal.Update update, Location location) { this.update = update; this.location = location; }

    @Override
    long run(Group group, long handle, long operand) {
        Signal signal = Signals.byHandle(handle);
        if (signal == null) { throw group.worker.abort("used signal " + Long.toUnsignedString(handle) + ", which does not exist,", location); }
        return signal.apply(update, operand, group.words[2]);
    }
}
