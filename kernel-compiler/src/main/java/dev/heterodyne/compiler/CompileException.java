package dev.heterodyne.compiler;

/** A program that cannot be built. The message is the build log, with the user's files and lines. */
public final class CompileException extends Exception {
    /** Whose fault it is. */
    public enum Reason {
        PROGRAM,
        OPTIONS,
        COMPILER_MISSING
    }

    private final Reason reason;

    public CompileException(String log) {
        this(Reason.PROGRAM, log);
    }

    public CompileException(Reason reason, String log) {
        super(log);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
