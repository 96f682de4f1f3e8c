package dev.heterodyne.ncube.cube;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the message kernel knows of one node. */
final class Station {
    final int node;
    final Mailbox mailbox = new Mailbox();

    /** By the address of the receipt. */
    final Map<Integer, Transfer> transfers = new HashMap<>();

    /** The room that its messages under way take. */
    long outgoingBytes;

    /** The call that it waits in, or null. */
    @Nullable
    Call waitsIn;

    List<Transfer> awaited = List.of();

    /** Its last call, once it has made that. */
    @Nullable
    Call exit;

    Station(int node) {
        this.node = node;
    }

    /** What it waits to see, if it waits in a probe. */
    @Nullable
    Envelope probed() {
        return waitsIn == null || waitsIn.kind() != Call.Kind.PROBE
                ? null
                : new Envelope(waitsIn.words()[1], waitsIn.words()[2], waitsIn.words()[3]);
    }
}
