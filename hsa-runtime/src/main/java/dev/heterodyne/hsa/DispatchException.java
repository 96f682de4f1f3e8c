package dev.heterodyne.hsa;

/** A packet that could not be carried out. The message gives the cause in the user's terms. */
public final class DispatchException extends Exception {
    /** What was wrong, as far as HSA's statuses tell it apart. */
    public enum Kind {
        FORMAT,
        GRID,
        MEMORY,
        KERNEL_OBJECT,
        SIGNAL,
        EXCEPTION
    }

    private final Kind kind;

    /** A kernel that has started and not run to its end. */
    public DispatchException(String message) {
        this(Kind.EXCEPTION, message);
    }

    public DispatchException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
