package dev.heterodyne.parallelizer.fortran.parse;

import java.util.ArrayList;
import java.util.List;

/**
 * Removes what means nothing in a statement: blanks, letter case and trailing comments, outside strings. Every string
 * comes out in apostrophes, so that later scans need know only one kind.
 */
final class Squeezer {
    /** Stands before the string that a Hollerith constant becomes. No byte of the source has this value. */
    static final char HOLLERITH = '\u0100';

    /** Stands before WITH and ONTO in a directive, where blanks do end a name. */
    static final char KEYWORD = '\u0101';

    private final Line model;
    private final List<Line> lines = new ArrayList<>();
    private final StringBuilder out = new StringBuilder();
    private char quote;
    private int hollerithLeft;

    private Squeezer(Line model) {
        this.model = model;
    }

    /** Semicolons may part several statements. */
    static List<Line> squeeze(Line model, List<String> cards) {
        Squeezer squeezer = new Squeezer(model);
        for (String card : cards) {
            squeezer.add(
                    model.kind() == Line.Kind.DIRECTIVE
                            ? card.replaceAll("(?i)\\b(WITH|ONTO)\\b", KEYWORD + "$1")
                            : card);
        }
        if (squeezer.quote != 0 || squeezer.hollerithLeft > 0) {
            throw new Cursor(model).error("a string is not closed");
        }
        squeezer.finish();
        return squeezer.lines;
    }

    private void add(String card) {
        for (int i = 0; i < card.length(); i++) {
            char c = card.charAt(i);
            if (hollerithLeft > 0) {
                addToString(c);
                out.append(--hollerithLeft == 0 ? "'" : "");
            } else if (quote != 0) {
                if (c != quote) {
                    addToString(c);
                } else if (c == '"' && card.startsWith("\"", i + 1)) {
                    out.append(card.charAt(i++));
                } else {
                    out.append('\'');
                    quote = 0;
                }
            } else if (c == '!') {
                return;
            } else if (c == '\'' || c == '"') {
                quote = c;
                out.append('\'');
            } else if (c == ';') {
                finish();
            } else if (c != ' ' && c != '\t' && !((c == 'H' || c == 'h') && startHollerith())) {
                out.append(c >= 'a' && c <= 'z' ? Character.toUpperCase(c) : c);
            }
        }
    }

    private void addToString(char c) {
        out.append(c == '\'' ? "''" : c);
    }

    /** Whether the digits before an H are a count, and not the end of a name, a label or a type's size. */
    private boolean startHollerith() {
        int first = out.length();
        while (first > 0 && Cursor.isDigit(out.charAt(first - 1))) {
            first--;
        }
        if (first == 0 || first == out.length() || out.length() - first > 4) {
            return false;
        }
        char before = out.charAt(first - 1);
        boolean format = model.label() != 0 && begins("FORMAT(");
        if (!format && "(,/=.".indexOf(before) < 0 && !(before == '*' && begins("DATA"))) {
            return false;
        }
        hollerithLeft = Integer.parseInt(out.substring(first));
        if (hollerithLeft == 0) {
            throw model.place().error("a Hollerith constant cannot be empty");
        }
        out.setLength(first);
        out.append(!format ? String.valueOf(HOLLERITH) : before == '\'' ? "," : "")
                .append('\'');
        return true;
    }

    private boolean begins(String prefix) {
        return out.length() >= prefix.length()
                && out.substring(0, prefix.length()).equals(prefix);
    }

    private void finish() {
        int label = lines.isEmpty() ? model.label() : 0;
        if (!out.isEmpty()) {
            lines.add(new Line(model.place(), model.kind(), label, out.toString(), model.cut()));
        } else if (label != 0) {
            throw model.place().error("label " + label + " has no statement");
        }
        out.setLength(0);
    }
}
