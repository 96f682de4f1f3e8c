package dev.heterodyne.ncube.node;

import dev.heterodyne.core.cpu.GuestException;

/** What a node cannot go on from. The message says what it did, without saying where. */
public final class NodeFault extends GuestException {
    private final String cause;

    public NodeFault(String cause) {
        this.cause = cause;
    }

    @Override
    public String getMessage() {
        return cause;
    }
}
