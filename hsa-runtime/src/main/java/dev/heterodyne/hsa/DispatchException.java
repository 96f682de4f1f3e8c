package dev.heterodyne.hsa;

/** A packet that could not be carried out. The message gives the cause in the user's terms. */
public final class DispatchException extends Exception {
    public DispatchException(String message) {
        super(message);
    }
}
