package dev.heterodyne.hsa;

/** A binary that an agent refuses. The message gives the place and the cause. */
public class BadCodeException extends Exception {
    public BadCodeException(String message) {
        super(message);
    }
}
