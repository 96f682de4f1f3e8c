package dev.heterodyne.compiler.printf;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text that a launch's printf calls add up to. */
final class Output {
    /** Wide fields make far more text than their records take room, so the buffer's size is no limit. */
    static final int MAX_BYTES = 64 << 20;

    private static final String CUT_NOTICE = "\n[printf: one launch prints at most " + (MAX_BYTES >> 20) + " MiB]\n";

    private final StringBuilder text = new StringBuilder();

    boolean isFull() {
        return text.length() > MAX_BYTES;
    }

    /** A directive whose argument is missing or of the wrong kind is shown as it was written. */
    void print(Format format, List<Argument> arguments) {
        Iterator<Argument> unused = arguments.iterator();
        List<Directive> directives = format.directives();
        for (int i = 0; i < directives.size() && !isFull(); i++) {
            String field = field(directives.get(i), unused);
            text.append(format.textBefore(i))
                    .append(field == null ? directives.get(i).source() : field);
        }
        text.append(format.textBefore(directives.size()));
    }

    byte[] bytes() {
        String kept = isFull() ? text.substring(0, MAX_BYTES) + CUT_NOTICE : text.toString();
        return kept.getBytes(StandardCharsets.ISO_8859_1);
    }

    private static @Nullable String field(Directive written, Iterator<Argument> unused) {
        Directive directive = written;
        if (directive.width() == Directive.FROM_ARGUMENT && unused.hasNext()) {
            directive = directive.withWidth(unused.next().lanes().getFirst().intValue());
        }
        if (directive.precision() == Directive.FROM_ARGUMENT && unused.hasNext()) {
            directive = directive.withPrecision(unused.next().lanes().getFirst().intValue());
        }
        if (!unused.hasNext()) {
            return null;
        }
        Argument argument = unused.next();
        if (directive.exceedsLimit()
                || directive.isReal() != argument.real()
                || directive.lanes() != argument.lanes().size()) {
            return null;
        }
        if (directive.conversion() == 's') {
            return argument.text() == null ? null : Fields.string(directive, argument.text());
        }
        List<String> lanes = new ArrayList<>();
        for (long lane : argument.lanes()) {
            lanes.add(Fields.scalar(directive, lane));
        }
        return String.join(",", lanes);
    }
}
