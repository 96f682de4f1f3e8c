package dev.heterodyne.memory;

/** An allocation that the emulated computer, or its host, has no room for. */
public final class OutOfGuestMemoryException extends Exception {
    OutOfGuestMemoryException(long size, String reason) {
        super("cannot allocate " + Long.toUnsignedString(size) + " bytes: " + reason);
    }
}
