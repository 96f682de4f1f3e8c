package dev.heterodyne.core.ir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;

/**
 * How a kernel says that a built-in was misused: it writes to a read-only variable that holds the message. Any
 * instruction set can express that, and the engine already reports a refused write with its source line.
 */
public final class Misuse {
    /** No source can declare this name. */
    private static final String NAME = "__misuse.text";

    private Misuse() {}

    public static Variable variable(String message) {
        Variable variable = new Variable(NAME, Space.READONLY, message.length(), 1);
        variable.setInitializer(message.getBytes(ISO_8859_1));
        return variable;
    }

    /** Null for an ordinary variable. */
    public static @Nullable String messageIn(Variable variable) {
        byte[] text = variable.initializer();
        return text != null && variable.name().equals(NAME) ? new String(text, ISO_8859_1) : null;
    }
}
