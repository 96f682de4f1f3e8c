package dev.heterodyne.core.ir.text;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** One line of IR text, read word by word. Commas count as spaces, and # starts a comment. */
final class Line {
    private final int number;
    private final List<String> words = new ArrayList<>();
    private int next;

    Line(int number, String text) {
        this.number = number;
        StringBuilder word = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i < text.length() && (quoted || text.charAt(i) != '#'); i++) {
            char c = text.charAt(i);
            quoted ^= c == '"';
            if (quoted || !(c == ',' || Character.isWhitespace(c))) {
                word.append(c);
            } else {
                endWord(word);
            }
        }
        endWord(word);
        if (quoted) {
            throw error("a string has no closing quote");
        }
    }

    private void endWord(StringBuilder word) {
        if (!word.isEmpty()) {
            words.add(word.toString());
            word.setLength(0);
        }
    }

    boolean hasMore() {
        return next < words.size();
    }

    /** The next word, or the empty string at the end of the line. */
    String peek() {
        return hasMore() ? words.get(next) : "";
    }

    String word() {
        if (!hasMore()) {
            throw error("the line ends too soon");
        }
        return words.get(next++);
    }

    boolean accept(String expected) {
        boolean found = hasMore() && peek().equals(expected);
        next += found ? 1 : 0;
        return found;
    }

    void expect(String expected) {
        if (!accept(expected)) {
            throw error("expected '" + expected + "' but found '" + peek() + "'");
        }
    }

    void expectEnd() {
        if (hasMore()) {
            throw error("unexpected '" + peek() + "'");
        }
    }

    long number() {
        return number(word());
    }

    int smallNumber() {
        long value = number();
        if (value != (int) value) {
            throw error(value + " is too large");
        }
        return (int) value;
    }

    long number(String word) {
        try {
            return word.startsWith("0x") ? Long.parseUnsignedLong(word.substring(2), 16) : Long.parseLong(word);
        } catch (NumberFormatException e) {
            throw error("'" + word + "' is no number");
        }
    }

    <E extends Enum<E>> E keyword(Class<E> kind) {
        return keyword(kind, word());
    }

    <E extends Enum<E>> E keyword(Class<E> kind, String word) {
        try {
            return Enum.valueOf(kind, word.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw error("unknown " + kind.getSimpleName().toLowerCase(Locale.ROOT) + " '" + word + "'");
        }
    }

    String string() {
        return unquote(word());
    }

    /** The name in a word such as {@code @name}, {@code @"a name"} or {@code @name~2}. */
    String nameIn(String symbol) {
        if (!symbol.startsWith("@")) {
            throw error("expected a name that starts with @ but found '" + symbol + "'");
        }
        int suffix = symbol.indexOf('~', symbol.lastIndexOf('"'));
        String name = symbol.substring(1, suffix < 0 ? symbol.length() : suffix);
        return name.startsWith("\"") ? unquote(name) : name;
    }

    private String unquote(String word) {
        if (!word.startsWith("\"") || word.indexOf('"', 1) != word.length() - 1) {
            throw error("expected a string but found '" + word + "'");
        }
        StringBuilder text = new StringBuilder();
        int i = 1;
        while (i < word.length() - 1) {
            if (word.charAt(i) != '\\') {
                text.append(word.charAt(i++));
            } else if (HexFormat.isHexDigit(word.charAt(i + 1)) && HexFormat.isHexDigit(word.charAt(i + 2))) {
                text.append((char) HexFormat.fromHexDigits(word, i + 1, i + 3));
                i += 3;
            } else {
                throw error("a backslash needs two hexadecimal digits");
            }
        }
        return text.toString();
    }

    IllegalArgumentException error(String message) {
        return new IllegalArgumentException("line " + number + ": " + message);
    }
}
