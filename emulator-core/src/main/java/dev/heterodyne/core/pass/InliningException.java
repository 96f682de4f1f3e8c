package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Location;

/** Calls that cannot all be inlined. The message is meant for the user. */
public final class InliningException extends RuntimeException {
    private final transient Location location;

    InliningException(String message, Location location) {
        super(message);
        this.location = location;
    }

    /** The line of the call. */
    public Location location() {
        return location;
    }
}
