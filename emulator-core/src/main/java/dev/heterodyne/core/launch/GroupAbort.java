package dev.heterodyne.core.launch;

/** Unwinds a work-group that cannot go on. The message continues a sentence that starts with the kernel's name. */
public final class GroupAbort extends RuntimeException {
    GroupAbort(String message) {
        super(message, null, false, false);
    }
}
