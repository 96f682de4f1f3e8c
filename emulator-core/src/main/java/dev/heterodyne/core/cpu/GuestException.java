package dev.heterodyne.core.cpu;

/** Ends {@link Machine#run} before an instruction has had any effect. The processor's pc is that instruction's. */
public abstract class GuestException extends RuntimeException {
    protected GuestException() {
        super(null, null, false, false);
    }
}
