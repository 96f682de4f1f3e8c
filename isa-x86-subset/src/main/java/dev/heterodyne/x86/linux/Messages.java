package dev.heterodyne.x86.linux;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** What the emulator says on standard error. */
final class Messages implements Consumer<String> {
    private static final Set<String> SAID = new HashSet<>();

    @Override
    public void accept(String message) {
        say(Raw.encoded(message));
    }

    static void line(String text) {
        try {
            Host.SELF.write(Host.STANDARD_ERROR, Raw.bytes(text + "\n"));
        } catch (Errno ignored) {
            // There is nowhere else to say it.
        }
    }

    static void say(String message) {
        line("heterodyne: " + message);
    }

    /** Names something that is not built the first time that it is asked for, and gives the call's result. */
    static synchronized long unsupported(String what, int error) {
        if (SAID.add(what)) {
            say(what + " is not supported; it fails with " + Errno.name(error));
        }
        return -error;
    }
}
