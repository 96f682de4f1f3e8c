package dev.heterodyne.platform;

import java.util.function.Consumer;

/** Where our messages go, marked as ours. */
public final class StandardError implements Consumer<String> {
    public static String line(String message) {
        return "heterodyne: " + message + "\n";
    }

    @Override
    public void accept(String message) {
        System.err.print(line(message));
    }
}
