package dev.heterodyne.compiler.printf;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed printf format. What is not a valid conversion specification counts as plain text. */
public final class Format {
    /** The greatest width or precision. C asks for at least 4095. */
    public static final int MAX_FIELD = 65_535;

    private static final String FLAGS = "-+ #0";
    private static final String CONVERSIONS = "diouxXaAeEfFgGcsp";

    private final String source;
    private final List<Directive> directives = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();
    private int position;

    private Format(String source) {
        this.source = source;
    }

    public static Format parse(String source) {
        Format format = new Format(source);
        format.readAll();
        return format;
    }

    /** For each argument that it takes, the conversion character, or a star for a width or precision. */
    public String argumentUses() {
        StringBuilder uses = new StringBuilder();
        for (Directive directive : directives) {
            uses.append(directive.width() == Directive.FROM_ARGUMENT ? "*" : "");
            uses.append(directive.precision() == Directive.FROM_ARGUMENT ? "*" : "");
            uses.append(directive.conversion());
        }
        return uses.toString();
    }

    /** Whether a width or precision is above {@link #MAX_FIELD}. */
    public boolean exceedsLimit() {
        return directives.stream().anyMatch(Directive::exceedsLimit);
    }

    List<Directive> directives() {
        return directives;
    }

    /** The text before a directive, or after the last. */
    String textBefore(int directive) {
        return texts.get(directive);
    }

    private void readAll() {
        StringBuilder text = new StringBuilder();
        while (position < source.length()) {
            int start = position;
            if (accept("%%")) {
                text.append('%');
            } else if (accept("%")) {
                Directive directive = directive(start);
                if (directive == null) {
                    text.append(source, start, position);
                } else {
                    directives.add(directive);
                    texts.add(text.toString());
                    text.setLength(0);
                }
            } else {
                text.append(source.charAt(position++));
            }
        }
        texts.add(text.toString());
    }

    private @Nullable Directive directive(int start) {
        while (isAtOneOf(FLAGS)) {
            position++;
        }
        String flags = source.substring(start + 1, position);
        int width = field();
        int precision = accept(".") ? field() : Directive.NO_PRECISION;
        int lanes = accept("v") ? number() : 1;
        int bits = lengthModifier();
        if (!isAtOneOf(CONVERSIONS)) {
            return null;
        }
        char conversion = source.charAt(position++);
        return new Directive(source.substring(start, position), flags, width, precision, lanes, bits, conversion);
    }

    /** OpenCL reserves ll and z, but kernels that were C code use them for 64 bits. */
    private int lengthModifier() {
        if (accept("hh")) {
            return Byte.SIZE;
        }
        if (accept("hl")) {
            return Integer.SIZE;
        }
        if (accept("h")) {
            return Short.SIZE;
        }
        return accept("ll") || accept("l") || accept("z") ? Long.SIZE : Integer.SIZE;
    }

    private int field() {
        return accept("*") ? Directive.FROM_ARGUMENT : number();
    }

    /** Stops growing just past the limit. */
    private int number() {
        int value = 0;
        while (isAtOneOf("0123456789")) {
            value = Math.min(value * 10 + source.charAt(position++) - '0', MAX_FIELD + 1);
        }
        return value;
    }

    private boolean isAtOneOf(String characters) {
        return position < source.length() && characters.indexOf(source.charAt(position)) >= 0;
    }

    private boolean accept(String text) {
        boolean found = source.startsWith(text, position);
        if (found) {
            position += text.length();
        }
        return found;
    }
}
