package dev.heterodyne.opencl;

/** Ends a call with an error code. Programs provoke these routinely, so no stack trace is taken. */
final class ClException extends Exception {
    private final int status;

    ClException(int status) {
        super(null, null, false, false);
        this.status = status;
    }

    static void require(boolean condition, int otherwise) throws ClException {
        if (!condition) {
            throw new ClException(otherwise);
        }
    }

    int status() {
        return status;
    }
}
