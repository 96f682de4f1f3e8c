package dev.heterodyne.compiler.llvm;

/** Input that cannot be read or lowered. Whoever catches it knows the source line, and puts that first. */
public final class Refusal extends RuntimeException {
    public Refusal(String cause) {
        super(cause);
    }

    public Refusal(String cause, Exception origin) {
        super(cause, origin);
    }
}
