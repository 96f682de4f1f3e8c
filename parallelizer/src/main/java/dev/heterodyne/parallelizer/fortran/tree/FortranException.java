package dev.heterodyne.parallelizer.fortran.tree;

/** Source that is wrong, or that uses what we lack. The message is all that the user sees. */
public final class FortranException extends RuntimeException {
    public FortranException(String message) {
        super(message);
    }
}
