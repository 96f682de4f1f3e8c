package dev.heterodyne.compiler.llvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** A place in IR text. Every read skips blanks first, and only {@link #nextLine} leaves the line. */
final class Cursor {
    private final byte[] text;
    private int at;

    Cursor(byte[] text, int at) {
        this.text = text;
        this.at = at;
    }

    int position() {
        return at;
    }

    void moveTo(int position) {
        at = position;
    }

    boolean atEnd() {
        return at >= text.length;
    }

    /** The next character, without taking it. The end of the text reads as the end of a line. */
    int peek() {
        while (at < text.length && text[at] == ' ') {
            at++;
        }
        return charAt(at);
    }

    private int charAt(int position) {
        return position < text.length ? text[position] : '\n';
    }

    boolean atLetter() {
        int c = peek();
        return c >= 'a' && c <= 'z';
    }

    boolean atDigit() {
        return isDigit(peek());
    }

    void nextLine() {
        int position = at;
        while (position < text.length && text[position] != '\n') {
            position++;
        }
        at = position + 1;
    }

    boolean accept(char c) {
        if (peek() != c) {
            return false;
        }
        at++;
        return true;
    }

    void expect(char c) {
        if (!accept(c)) {
            throw error("expected " + c);
        }
    }

    /** Takes a whole word if it is next. */
    boolean accept(String word) {
        if (peek() != word.charAt(0) || !matches(at, word) || isWordPart(charAt(at + word.length()))) {
            return false;
        }
        at += word.length();
        return true;
    }

    void expect(String word) {
        if (!accept(word)) {
            throw error("expected " + word);
        }
    }

    /** Moves past the next occurrence of some text in this line, if there is one. */
    boolean skipPast(String wanted) {
        char first = wanted.charAt(0);
        for (int position = at; position < text.length && text[position] != '\n'; position++) {
            if (text[position] == first && matches(position, wanted)) {
                at = position + wanted.length();
                return true;
            }
        }
        return false;
    }

    private boolean matches(int position, String wanted) {
        for (int i = wanted.length() - 1; i > 0; i--) {
            if (charAt(position + i) != wanted.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** A keyword, an unquoted name or a number. */
    String word() {
        peek();
        int start = at;
        while (at < text.length && isWordPart(text[at])) {
            at++;
        }
        if (at == start) {
            throw error("expected a word");
        }
        return new String(text, start, at - start, ISO_8859_1);
    }

    /** A name or a string, quoted or not. */
    String name() {
        return peek() == '"' ? new String(quoted(), UTF_8) : word();
    }

    byte[] quoted() {
        expect('"');
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int c = charAt(at++); c != '"'; c = charAt(at++)) {
            if (c == '\n') {
                throw error("a string is not closed");
            } else if (c != '\\') {
                bytes.write(c);
            } else if (charAt(at) == '\\') {
                bytes.write(charAt(at++));
            } else {
                bytes.write(Character.digit(charAt(at), 16) << 4 | Character.digit(charAt(at + 1), 16));
                at += 2;
            }
        }
        return bytes.toByteArray();
    }

    /** A decimal number, modulo 2^64. */
    long number() {
        boolean negative = accept('-');
        if (!atDigit()) {
            throw error("expected a number");
        }
        long value = 0;
        while (at < text.length && isDigit(text[at])) {
            value = value * 10 + (text[at++] - '0');
        }
        return negative ? -value : value;
    }

    /** A number that counts or names something. */
    int count() {
        long value = number();
        if (value < 0 || value > Integer.MAX_VALUE) {
            throw error("a number is out of range");
        }
        return (int) value;
    }

    /** Skips a parenthesised list, if one is next. */
    void skipParentheses() {
        int depth = 0;
        while (depth > 0 || peek() == '(') {
            int c = peek();
            if (c == '\n') {
                throw error("expected )");
            } else if (c == '"') {
                quoted();
                continue;
            }
            at++;
            if (c == '(') {
                depth++;
            } else if (c == ')' && --depth == 0) {
                return;
            }
        }
    }

    Refusal error(String cause) {
        int end = Math.min(at, text.length);
        int start = end;
        while (start > 0 && text[start - 1] != '\n' && end - start < 100) {
            start--;
        }
        while (end < text.length && text[end] != '\n' && end - start < 140) {
            end++;
        }
        String line = new String(text, start, end - start, UTF_8).strip();
        return new Refusal("cannot read clang's output: " + cause + " in `" + line + "`");
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isWordPart(int c) {
        return (c >= 'a' && c <= 'z')
                || (c >= '0' && c <= '9')
                || (c >= 'A' && c <= 'Z')
                || c == '_'
                || c == '.'
                || c == '$'
                || c == '-'
                || c == '+';
    }
}
