package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.FortranException;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A position in a squeezed statement. Fortran has no reserved words, so there are no tokens: the parser asks. */
final class Cursor {
    private static final int LONGEST_NAME = 63;
    private static final int LARGEST_LABEL = 99_999;
    private static final int QUOTED_CHARS = 20;

    private final Line line;
    private final String text;
    int position;

    Cursor(Line line) {
        this.line = line;
        this.text = line.text();
    }

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    Line line() {
        return line;
    }

    Place place() {
        return line.place();
    }

    boolean atEnd() {
        return position == text.length();
    }

    /** The next character, or 0 at the end. */
    char peek() {
        return atEnd() ? 0 : text.charAt(position);
    }

    boolean atName() {
        return peek() >= 'A' && peek() <= 'Z';
    }

    boolean atDigit() {
        return isDigit(peek());
    }

    boolean at(String word) {
        return text.startsWith(word, position);
    }

    boolean at(Pattern pattern) {
        return pattern.matcher(text).region(position, text.length()).lookingAt();
    }

    boolean accept(String word) {
        boolean found = at(word);
        position += found ? word.length() : 0;
        return found;
    }

    @Nullable
    Matcher accept(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(position, text.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        position = matcher.end();
        return matcher;
    }

    void expect(String word) {
        if (!accept(word)) {
            throw expected("'" + word.replace(String.valueOf(Squeezer.KEYWORD), "") + "'");
        }
    }

    void expectEnd() {
        if (!atEnd()) {
            throw expected("the end of the statement");
        }
    }

    String rest() {
        return text.substring(position);
    }

    String name() {
        if (!atName()) {
            throw expected("a name");
        }
        int start = position;
        while (atName() || atDigit() || peek() == '_' || peek() == '$') {
            position++;
        }
        if (position - start > LONGEST_NAME) {
            throw error("a name may have at most " + LONGEST_NAME + " characters");
        }
        return text.substring(start, position);
    }

    long digits() {
        int start = position;
        while (atDigit()) {
            position++;
        }
        if (start == position) {
            throw expected("a number");
        }
        try {
            return Long.parseLong(text, start, position, 10);
        } catch (NumberFormatException e) {
            throw error("an integer is too large");
        }
    }

    int label() {
        long label = atDigit() ? digits() : 0;
        if (label < 1 || label > LARGEST_LABEL) {
            throw error("expected a label from 1 to " + LARGEST_LABEL);
        }
        return (int) label;
    }

    String string() {
        StringBuilder value = new StringBuilder();
        expect("'");
        while (true) {
            int end = text.indexOf('\'', position);
            value.append(text, position, end);
            position = end + 1;
            if (!accept("'")) {
                return value.toString();
            }
            value.append('\'');
        }
    }

    /** Items parted by commas. */
    <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return List.copyOf(items);
    }

    void each(Runnable item) {
        do {
            item.run();
        } while (accept(","));
    }

    /** A list in parentheses, which may be empty. */
    <T> List<T> parenthesized(Supplier<T> item) {
        expect("(");
        List<T> items = at(")") ? List.of() : list(item);
        expect(")");
        return items;
    }

    /** Whether the word comes later, outside strings and inner parentheses, and before the present ones close. */
    boolean comes(String word) {
        return find(word, position) >= 0;
    }

    /** Whether parentheses open here and hold the word at their own level. */
    boolean parenthesesHold(String word) {
        return at("(") && find(word, position + 1) >= 0;
    }

    /** Moves past the parentheses that open here. */
    void skipParentheses() {
        int close = find(")", position + 1);
        if (close < 0) {
            throw error("a parenthesis is not closed");
        }
        position = close + 1;
    }

    private int find(String word, int from) {
        int depth = 0;
        boolean quoted = false;
        for (int i = from; i < text.length() && depth >= 0; i++) {
            char c = text.charAt(i);
            quoted ^= c == '\'';
            if (quoted) {
                continue;
            }
            if (depth == 0 && text.startsWith(word, i) && !(c == '=' && isComparison(i))) {
                return i;
            }
            depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
        }
        return -1;
    }

    private boolean isComparison(int equals) {
        return text.startsWith("==", equals) || (equals > 0 && "=<>/".indexOf(text.charAt(equals - 1)) >= 0);
    }

    /** Whether the rest has the form of an assignment, which no keyword can tell. */
    boolean atAssignment() {
        if (!atName() || !comes("=") || comes(",")) {
            return false;
        }
        int start = position;
        while (atName() || atDigit() || peek() == '_' || peek() == '$') {
            position++;
        }
        while (at("(")) {
            skipParentheses();
        }
        boolean found = at("=");
        position = start;
        return found;
    }

    FortranException expected(String what) {
        return error("expected " + what + (atEnd() ? " at the end of the statement" : " before '" + excerpt() + "'"));
    }

    String excerpt() {
        String shown = text.substring(position, Math.min(text.length(), position + QUOTED_CHARS));
        return shown.replaceAll("[\u0100\u0101]", "").replaceAll("[^ -~]", "?");
    }

    FortranException error(String cause) {
        return place().error(cause + (line.cut() ? " (text past column 72 is ignored)" : ""));
    }
}
