package dev.heterodyne.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.hsa.UserFiles;
import java.nio.file.Path;

/** The words of a launch file, one at a time. The brackets of a header are words of their own. */
final class SimWords {
    private static final int MAX_WORD_LENGTH = 4096;
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final char NO_BREAK_SPACE = '\u00A0';

    private final Path file;
    private final String text;
    private int position;
    private int line = 1;
    private int wordLine = 1;

    SimWords(Path file, byte[] bytes) {
        this.file = file;
        text = new String(bytes, UTF_8);
        if (text.indexOf('\0') >= 0) {
            throw refusal("this is not text in ASCII or UTF-8");
        }
    }

    boolean atEnd() {
        for (boolean inComment = false; position < text.length(); position++) {
            char c = text.charAt(position);
            if (c == '\n' || (c == '\r' && !text.startsWith("\n", position + 1))) {
                line++;
                inComment = false;
            } else if (c == '#') {
                inComment = true;
            } else if (!inComment && !isSpace(c)) {
                return false;
            }
        }
        return true;
    }

    /** The next word. What is expected serves the message if there is none. */
    String next(String expected) {
        if (atEnd()) {
            throw refusal("the file ends before " + expected);
        }
        wordLine = line;
        int start = position++;
        while (!isBracket(text.charAt(start)) && position < text.length() && !endsWord(text.charAt(position))) {
            position++;
        }
        if (position - start > MAX_WORD_LENGTH) {
            throw refusal("a word is longer than " + MAX_WORD_LENGTH + " characters");
        }
        return text.substring(start, position);
    }

    long wholeNumber(String word, String what, long least, long most) {
        try {
            long number = Long.parseLong(word);
            if (number >= least && number <= most) {
                return number;
            }
        } catch (NumberFormatException ignored) {
            // Refused below, in the same words as a number out of range.
        }
        throw unexpected(word, what + " from " + least + " to " + most);
    }

    /** The line of the last word read. */
    int line() {
        return wordLine;
    }

    EmulatorException unexpected(String word, String expected) {
        return refusal("expected " + expected + ", found '" + UserFiles.excerpt(word) + "'");
    }

    EmulatorException refusal(String cause) {
        return refusal(wordLine, cause);
    }

    EmulatorException refusal(int atLine, String cause) {
        return new EmulatorException(file + ":" + atLine + ": " + cause);
    }

    private static boolean endsWord(char c) {
        return isSpace(c) || isBracket(c) || c == '#';
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || c == BYTE_ORDER_MARK || c == NO_BREAK_SPACE;
    }

    private static boolean isBracket(char c) {
        return c == '<' || c == '>';
    }
}
