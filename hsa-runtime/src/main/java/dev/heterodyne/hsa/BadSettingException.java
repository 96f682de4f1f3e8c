package dev.heterodyne.hsa;

/** A setting or platform file that is refused. The message gives the place and the cause, ready to show. */
public final class BadSettingException extends RuntimeException {
    public BadSettingException(String message) {
        super(message);
    }
}
