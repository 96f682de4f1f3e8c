package dev.heterodyne.core.cpu;

/** The processor has come to an address that was given to {@link Machine#setBreakpoint}. */
public final class Breakpoint extends GuestException {
    Breakpoint() {}
}
