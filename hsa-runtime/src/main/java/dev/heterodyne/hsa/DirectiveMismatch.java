package dev.heterodyne.hsa;

/** Control directives of one kernel that contradict each other. */
public final class DirectiveMismatch extends BadCodeException {
    public DirectiveMismatch(String message) {
        super(message);
    }
}
