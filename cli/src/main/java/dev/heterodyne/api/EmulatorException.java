package dev.heterodyne.api;

/**
 * Input that the emulator refuses, or a launch that failed or ran out of time. The message names the place and the
 * cause; for a program that does not compile, it is the build log.
 */
public final class EmulatorException extends RuntimeException {
    EmulatorException(String message) {
        super(message);
    }

    EmulatorException(Exception cause) {
        super(cause.getMessage(), cause);
    }
}
