package dev.heterodyne.ncube.cube;

import org.jspecify.annotations.Nullable;

/** One send. A held message stays with its sender, and only its envelope travels, until a receive asks for it. */
final class Message {
    private static final int HEADER_BYTES = 32;
    private static final int AT_ONCE = 0;
    private static final int WHEN_ASKED_FOR = 1;

    final Call call;
    final Envelope envelope;
    final int destination;
    final int senderRank;
    final boolean isHeld;

    /** What the sender can wait for, if it asked to. */
    final @Nullable Transfer sending;

    Message(Call call, int source) {
        int[] words = call.words();
        this.call = call;
        envelope = new Envelope(source, words[4], words[5]);
        destination = words[3];
        senderRank = words[6];
        isHeld = words[0] != AT_ONCE;
        sending = isHeld && words[0] != WHEN_ASKED_FOR ? new Transfer(call, source, null) : null;
        if (sending != null) {
            sending.message = this;
        }
    }

    /** The room that so many bytes take in a node's buffer. */
    static long footprint(int bytes) {
        return HEADER_BYTES + (long) bytes;
    }

    int source() {
        return envelope.source();
    }

    int bytes() {
        return call.data().length;
    }

    long footprintAtReceiver() {
        return footprint(isHeld ? 0 : bytes());
    }

    /** One that its sender can wait for needs none: it would be read from the program's own memory. */
    long footprintAtSender() {
        return sending == null ? footprint(bytes()) : 0;
    }
}
