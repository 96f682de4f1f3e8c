package dev.heterodyne.parallelizer.fortran.print;

import java.util.Locale;

/** Lays statements out in columns 7 to 72, with continuation lines. */
final class Cards {
    private static final int WIDTH = 66;
    private static final int INDENT = 2;
    private static final int DEEPEST_INDENT = 24;

    /** Added to each char of a Hollerith constant until it is written, so that none is taken for punctuation. */
    private static final int HIDDEN = 0x100;

    private final StringBuilder out = new StringBuilder();
    private int label;
    int depth;

    static String hollerith(String value) {
        StringBuilder text = new StringBuilder().append(value.length()).append((char) (HIDDEN + 'H'));
        value.chars().forEach(c -> text.append((char) (HIDDEN + c)));
        return text.toString();
    }

    static String plain(CharSequence text) {
        StringBuilder plain = new StringBuilder();
        text.chars().forEach(c -> plain.append((char) (c % HIDDEN)));
        return plain.toString();
    }

    /** Gives the next statement that label. */
    void label(int next) {
        flushLabel();
        label = next;
    }

    /** Writes a label that is still waiting on a CONTINUE. */
    void flushLabel() {
        if (label != 0) {
            statement("CONTINUE");
        }
    }

    void statement(String text) {
        String field = label == 0 ? "     " : String.format(Locale.ROOT, "%5d", label);
        label = 0;
        wrap(field + " ", "     &", text);
    }

    void directive(String text) {
        wrap("!HPF$ ", "!HPF$&", text);
    }

    void comment(String text) {
        // Text that came after "!" in a later column must not become a directive by moving to the first.
        out.append(text.regionMatches(true, 0, "HPF$", 0, 4) ? "C " : "C")
                .append(text)
                .append('\n');
    }

    void blankLine() {
        out.append('\n');
    }

    private void wrap(String firstPrefix, String laterPrefix, String text) {
        String indent = " ".repeat(Math.min(DEEPEST_INDENT, INDENT * depth));
        String prefix = firstPrefix;
        String lead = indent;
        boolean quoted = false;
        int start = 0;
        while (lead.length() + text.length() - start > WIDTH) {
            int limit = start + WIDTH - lead.length();
            int end = breakPoint(text, start, limit, quoted);
            for (int i = start; i < end; i++) {
                quoted ^= text.charAt(i) == '\'';
            }
            String piece = text.substring(start, end);
            out.append(prefix)
                    .append(lead)
                    .append(quoted ? piece : piece.stripTrailing())
                    .append('\n');
            prefix = laterPrefix;
            // A string goes on in column 7, also where the break parts the two halves of a doubled apostrophe.
            lead = quoted || text.charAt(end) >= HIDDEN || text.startsWith("''", end - 1)
                    ? ""
                    : indent + " ".repeat(2 * INDENT);
            start = end;
        }
        out.append(prefix).append(lead).append(text, start, text.length()).append('\n');
    }

    /** After a late blank or comma outside strings, preferring one in few parentheses; else at the limit. */
    private static int breakPoint(String text, int start, int limit, boolean startsQuoted) {
        boolean quoted = startsQuoted;
        int depth = 0;
        int best = limit;
        int bestScore = Integer.MIN_VALUE;
        for (int i = start; i < limit; i++) {
            char c = text.charAt(i);
            quoted ^= c == '\'';
            if (!quoted) {
                depth += c == '(' ? 1 : c == ')' ? -1 : 0;
                int score = i - 12 * depth - (c == ',' ? 4 : 0);
                if ((c == ' ' || (c == ',' && !text.startsWith(" ", i + 1)))
                        && score >= bestScore
                        && i - start > (limit - start) / 3) {
                    best = i + 1;
                    bestScore = score;
                }
            }
        }
        return best;
    }

    @Override
    public String toString() {
        return plain(out);
    }
}
