package dev.heterodyne.hsail.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.hsail.model.Identifiers;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.valid.Invalid;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts HSAIL text into tokens. The text has a character for each byte of the file, so that strings keep theirs. */
final class Tokens {
    /** HSAIL asks for 1,024. */
    private static final int LONGEST = 1 << 16;

    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    private final String text;
    private final List<String> comments = new ArrayList<>();
    private int at;
    private int lineReached = 1;
    private int line = 1;
    private int nextLine;

    /** Null until it has been scanned, so that comments are met no sooner than need be. */
    private @Nullable String next;

    Tokens(byte[] file) {
        text = new String(file, ISO_8859_1);
        at = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
    }

    /** Of the last token that was taken, or of a fault in the next. */
    int line() {
        return line;
    }

    /** Empty at the end. */
    String peek() throws Invalid {
        if (next == null) {
            skipSpace();
            nextLine = lineReached;
            int start = at;
            scan();
            next = text.substring(start, at);
        }
        return next;
    }

    String take() throws Invalid {
        String token = peek();
        next = null;
        line = nextLine;
        return token;
    }

    boolean accept(String token) throws Invalid {
        boolean found = peek().equals(token);
        if (found) {
            take();
        }
        return found;
    }

    void expect(String token) throws Invalid {
        if (!accept(token)) {
            throw expected("'" + token + "'", peek());
        }
    }

    static Invalid expected(String what, String found) {
        return new Invalid("expected " + what + ", found "
                + (found.isEmpty() ? "the end of the file" : "'" + UserFiles.excerpt(found) + "'"));
    }

    /** Those before the next token that have not been taken yet. */
    List<String> takeComments() throws Invalid {
        peek();
        List<String> taken = List.copyOf(comments);
        comments.clear();
        return taken;
    }

    private char charAt(int index) {
        return index < text.length() ? text.charAt(index) : 0;
    }

    private Invalid fault(String cause) {
        line = lineReached;
        return new Invalid(cause);
    }

    private void skipSpace() throws Invalid {
        while (at < text.length()) {
            if (text.startsWith("//", at)) {
                int start = at;
                while (at < text.length() && charAt(at) != '\n' && charAt(at) != '\r') {
                    at++;
                }
                comments.add(text.substring(start, at));
            } else if (text.startsWith("/*", at)) {
                int end = text.indexOf("*/", at + 2);
                if (end < 0) {
                    throw fault("this comment never ends");
                }
                String inside = text.substring(at + 2, end);
                inside.lines().forEach(part -> comments.add("//" + part));
                lineReached += (int) inside.chars().filter(c -> c == '\n').count();
                at = end + 2;
            } else if (Character.isWhitespace(charAt(at))) {
                lineReached += charAt(at) == '\n' || (charAt(at) == '\r' && charAt(at + 1) != '\n') ? 1 : 0;
                at++;
            } else {
                return;
            }
        }
    }

    private void scan() throws Invalid {
        if (at == text.length()) {
            return;
        }
        int start = at;
        char first = text.charAt(at++);
        if (first == '"') {
            for (; charAt(at) != '"'; at += charAt(at) == '\\' ? 2 : 1) {
                if (at >= text.length() || charAt(at) == '\n') {
                    throw fault("this string never ends");
                }
            }
            at++;
        } else if (Identifiers.mayFollow(first) || "&%@$".indexOf(first) >= 0) {
            boolean number = first == '.' || Character.isDigit(first);
            boolean hexadecimal = first == '0' && "xXfFdDhH".indexOf(charAt(at)) >= 0;
            String exponents = !number ? "" : hexadecimal ? "pP" : "eE";
            while (Identifiers.mayFollow(charAt(at))
                    || ((charAt(at) == '+' || charAt(at) == '-') && exponents.indexOf(charAt(at - 1)) >= 0)) {
                at++;
            }
            if (at - start > LONGEST) {
                throw fault("a word is longer than " + LONGEST + " characters");
            }
        } else if (first < ' ' || first > '~') {
            throw fault("byte 0x" + Integer.toHexString(first) + " cannot stand outside a string or a comment");
        }
    }

    boolean atString() throws Invalid {
        return peek().startsWith("\"");
    }

    /** Strings that follow one another are one. */
    Operand.Text string() throws Invalid {
        if (!atString()) {
            throw expected("a string", take());
        }
        var bytes = new StringBuilder();
        while (atString()) {
            String token = take();
            for (int i = 1; i < token.length() - 1; ) {
                if (token.charAt(i) == '\\') {
                    i = unescape(token, i + 1, bytes);
                } else {
                    bytes.append(token.charAt(i++));
                }
            }
        }
        return new Operand.Text(bytes.toString());
    }

    /** Returns where the escape ends. */
    private static int unescape(String token, int start, StringBuilder bytes) throws Invalid {
        int simple = (Literals.ESCAPES + "v'?").indexOf(token.charAt(start));
        if (simple >= 0) {
            bytes.append((Literals.ESCAPED + "\013'?").charAt(simple));
            return start + 1;
        }
        int radix = token.charAt(start) == 'x' ? 16 : 8;
        int first = radix == 16 ? start + 1 : start;
        int end = first;
        int value = 0;
        for (; Character.digit(token.charAt(end), radix) >= 0 && (radix == 16 || end < first + 3); end++) {
            value = value * radix + Character.digit(token.charAt(end), radix);
        }
        Invalid.unless(end > first, "a string has an unknown escape");
        bytes.append((char) (value & 0xff));
        return end;
    }
}
