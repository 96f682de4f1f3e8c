package dev.heterodyne.compiler.clang;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.compiler.CompileException;
import java.io.ByteArrayOutputStream;

/** Prepares a program's text for clang's standard input, and sees what it depends on. */
public final class SourceText {
    private static final int MAX_BYTES = 1 << 26;

    private SourceText() {}

    /** The text under a line that names it, without a byte order mark and without the NULs that end a C string. */
    static byte[] named(String prelude, String name, byte[] text) throws CompileException {
        if (text.length > MAX_BYTES) {
            throw new CompileException(name + ": error: the source is longer than " + MAX_BYTES + " bytes\n");
        }
        String start = new String(text, 0, Math.min(text.length, 3), ISO_8859_1);
        if (start.startsWith("\u00ff\u00fe") || start.startsWith("\u00fe\u00ff")) {
            throw new CompileException(name + ":1: error: the source is in UTF-16; save it as UTF-8\n");
        }
        int from = start.equals("\u00ef\u00bb\u00bf") ? 3 : 0;
        int end = text.length;
        while (end > from && text[end - 1] == 0) {
            end--;
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream(text.length + 64);
        out.writeBytes((prelude + "#line 1 \"" + escaped(name) + "\"\n").getBytes(UTF_8));
        out.write(text, from, end - from);
        return out.toByteArray();
    }

    private static String escaped(String name) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c < ' ' || c == '"' || c == '\\' || c == '?') {
                escaped.append('\\').append(c >> 6).append(c >> 3 & 7).append(c & 7);
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }

    /** Whether a text is sure to mean the same whatever the files and the clock say. It errs toward no. */
    public static boolean isSelfContained(byte[] bytes) {
        String text = new String(bytes, ISO_8859_1);
        if (text.contains("__DATE")
                || text.contains("__TIME")
                || text.contains("__has_")
                || text.contains("%:")
                || text.contains("??=")) {
            return false;
        }
        for (int hash = text.indexOf('#'); hash >= 0; hash = text.indexOf('#', hash + 1)) {
            int word = hash + 1;
            while (word < bytes.length && bytes[word] <= ' ') {
                word++;
            }
            if (mayReadFile(text, word)) {
                return false;
            }
        }
        return true;
    }

    /** A comment or a continued line within the name of a directive could hide any name. */
    private static boolean mayReadFile(String text, int word) {
        int end = word;
        while (end < text.length() && Character.isLetter(text.charAt(end))) {
            end++;
        }
        return text.startsWith("inc", word)
                || text.startsWith("imp", word)
                || text.startsWith("emb", word)
                || (end < word + 3 && end < text.length() && "/\\?".indexOf(text.charAt(end)) >= 0);
    }
}
