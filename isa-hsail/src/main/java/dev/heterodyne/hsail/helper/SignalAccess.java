package dev.heterodyne.hsail.helper;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.Signal;
import dev.heterodyne.hsa.Signals;

/** An operation on a signal. Takes the handle and the operands, and gives the old value. */
public final class SignalAccess extends Helper {
    private final Signal.Update update;
    private final Location location;

    public SignalAccess(Signal.Update update, Location location) {
        this.update = update;
        this.location = location;
    }

    @Override
    long run(Group group, long handle, long operand) {
        Signal signal = Signals.byHandle(handle);
        if (signal == null) {
            throw group.worker.abort(
                    "used signal " + Long.toUnsignedString(handle) + ", which does not exist,", location);
        }
        return signal.apply(update, operand, group.words[2]);
    }
}
