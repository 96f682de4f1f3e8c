package dev.heterodyne.parallelizer;

/** Input that is refused. The message gives the file, the line and the cause. */
public final class ParallelizeException extends RuntimeException {
    public ParallelizeException(String message) {
        super(message);
    }
}
