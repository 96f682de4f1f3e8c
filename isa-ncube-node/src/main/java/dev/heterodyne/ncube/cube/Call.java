package dev.heterodyne.ncube.cube;

import dev.heterodyne.core.ir.Location;
import java.nio.charset.StandardCharsets;

/**
 * Something that a node does and the rest of the cube may notice. It holds all that it needs of the node's memory, so
 * that the node can run on, or be in another process.
 *
 * @param site the line of the user's program that it comes from
 * @param routine the library function that the program called, or empty
 * @param words the arguments of its trap, as in c/cube/kernel.h
 */
@SuppressWarnings("ArrayRecordComponent")
public record Call(Kind kind, long cycle, Location site, String routine, int[] words, byte[] data) {
    public static final int[] NO_WORDS = {};
    public static final byte[] NO_DATA = {};

    /** A node runs on after the first three kinds, and waits for an answer to the others. */
    public enum Kind {
        SEND,
        POST,
        ANNOUNCE,
        /** Its first word says whether to wait, and the others are receipts. */
        AWAIT,
        PROBE,
        CANCEL,
        /** Waits until the node's messages that are under way fit its buffer. */
        DRAIN,
        /** A trap or a fault that is served with the node itself at hand. */
        SERVICE,
        /** Its word is the exit status. */
        EXIT,
        /** Its word is the exit status, and its data the cause. */
        FAIL
    }

    String text() {
        return new String(data, StandardCharsets.UTF_8);
    }
}
