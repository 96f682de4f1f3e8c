package dev.heterodyne.api;

/** The argument for a {@code local} pointer: this many bytes for each work-group. */
public record Local(int bytes) {
    public Local {
        if (bytes <= 0) {
            throw new EmulatorException("a local argument needs at least 1 byte, not " + bytes);
        }
    }
}
