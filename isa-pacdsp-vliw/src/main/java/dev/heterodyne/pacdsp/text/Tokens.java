package dev.heterodyne.pacdsp.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.RegisterFile;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Assembly text, read token by token. The end of a line is a token, and the end of the text is the empty one. */
final class Tokens {
    static final String LINE_END = "\n";

    private static final Map<String, Register> REGISTERS = new HashMap<>();

    static {
        for (RegisterFile file : RegisterFile.values()) {
            for (int number = 0; number < file.size(); number++) {
                var register = new Register(file, number);
                REGISTERS.put(register.toString(), register);
            }
        }
    }

    /** What is wrong, and on which line. */
    static final class SyntaxError extends RuntimeException {
        final int line;

        SyntaxError(int line, String cause) {
            super(cause);
            this.line = line;
        }
    }

    private final String text;
    private int at;
    private int line = 1;
    private int previousLine = 1;
    private String token = "";

    Tokens(String source) {
        text = source.replace("\r\n", "\n").replace('\r', '\n');
        next();
    }

    static @Nullable Register registerNamed(String name) {
        return REGISTERS.get(name.toUpperCase(Locale.ROOT));
    }

    private static boolean isWordPart(int c) {
        return c < 128 && (Character.isLetterOrDigit(c) || c == '_' || c == '.' || c == '$');
    }

    static boolean isWord(String word) {
        return !word.isEmpty() && word.chars().allMatch(Tokens::isWordPart);
    }

    int line() {
        return line;
    }

    String peek() {
        return token;
    }

    String next() {
        String taken = token;
        previousLine = line;
        line += taken.equals(LINE_END) ? 1 : 0;
        while (at < text.length() && isBlank(text.charAt(at))) {
            at++;
        }
        if (text.startsWith(";", at)) {
            at = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at);
        }
        int start = at;
        if (text.startsWith("\"", at)) {
            do {
                at++;
            } while (at < text.length() && text.charAt(at) != '"' && text.charAt(at) != '\n');
            if (!text.startsWith("\"", at++)) {
                throw new SyntaxError(line, "a string has no closing quote");
            }
        } else if (at < text.length() && (isWordPart(text.charAt(at++)) || text.charAt(start) == '@')) {
            while (at < text.length() && isWordPart(text.charAt(at))) {
                at++;
            }
        }
        token = text.substring(start, at);
        return taken;
    }

    private static boolean isBlank(char c) {
        return c != '\n' && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\ufeff');
    }

    boolean accept(String expected) {
        boolean found = token.equalsIgnoreCase(expected);
        if (found) {
            next();
        }
        return found;
    }

    void expect(String expected) {
        if (!accept(expected)) {
            throw unexpected("'" + expected + "'");
        }
    }

    /** For reading what follows a comma. */
    Tokens comma() {
        expect(",");
        return this;
    }

    boolean atLineEnd() {
        return token.isEmpty() || token.equals(LINE_END);
    }

    void skipLineEnds() {
        while (token.equals(LINE_END)) {
            next();
        }
    }

    boolean atNumber() {
        return token.equals("-") || (!token.isEmpty() && token.charAt(0) >= '0' && token.charAt(0) <= '9');
    }

    long number(long least, long most) {
        String sign = accept("-") ? "-" : "";
        boolean hex = token.regionMatches(true, 0, "0x", 0, 2);
        try {
            long value = Long.parseLong(sign + token.substring(hex ? 2 : 0), hex ? 16 : 10);
            if (value >= least && value <= most) {
                next();
                return value;
            }
        } catch (NumberFormatException _) {
            // The message is the same.
        }
        throw unexpected("a number from " + least + " to " + most);
    }

    int size() {
        return (int) number(0, Integer.MAX_VALUE);
    }

    /** A word, or any text in quotes. */
    String name() {
        if (!token.startsWith("\"") && !isWord(token)) {
            throw unexpected("a name");
        }
        return token.startsWith("\"") ? string() : next();
    }

    String string() {
        if (!token.startsWith("\"")) {
            throw unexpected("a string");
        }
        byte[] quoted = next().getBytes(UTF_8);
        var bytes = new ByteArrayOutputStream();
        for (int i = 1; i < quoted.length - 1; i++) {
            if (quoted[i] != '\\') {
                bytes.write(quoted[i]);
            } else if (HexFormat.isHexDigit(quoted[i + 1]) && HexFormat.isHexDigit(quoted[i + 2])) {
                bytes.write(HexFormat.fromHexDigit(quoted[i + 1]) << 4 | HexFormat.fromHexDigit(quoted[i + 2]));
                i += 2;
            } else {
                throw error("in a string, \\ is followed by two hexadecimal digits");
            }
        }
        return bytes.toString(UTF_8);
    }

    <E extends Enum<E>> E among(E[] values) {
        for (E value : values) {
            if (accept(value.name())) {
                return value;
            }
        }
        throw unexpected("one of " + Arrays.toString(values).toLowerCase(Locale.ROOT));
    }

    SyntaxError unexpected(String wanted) {
        String found = token.isEmpty()
                ? "the end of the file"
                : atLineEnd() ? "the end of the line" : "'" + UserFiles.excerpt(token) + "'";
        return new SyntaxError(line, "expected " + wanted + ", and found " + found);
    }

    /** About the token that was read last. */
    SyntaxError error(String cause) {
        return new SyntaxError(previousLine, cause);
    }
}
