package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the columns of a source file into statements. */
final class FixedForm {
    private static final int LABEL_COLUMNS = 5;
    private static final int STATEMENT_COLUMNS = 66;
    private static final int MOST_CONTINUATIONS = 1000;
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
    private static final Pattern DIRECTIVE = Pattern.compile("(?i)(?:[C*]| *!)HPF\\$");

    private final List<Line> lines = new ArrayList<>();
    private final List<Line> comments = new ArrayList<>();
    private final List<String> cards = new ArrayList<>();
    private Place start = Place.NOWHERE;
    private Line.Kind kind = Line.Kind.STATEMENT;
    private int label;
    private boolean cut;
    private boolean directiveGoesOn;

    private FixedForm() {}

    /** The text has one char for each byte. */
    static List<Line> lines(String file, String text) {
        FixedForm form = new FixedForm();
        int number = 0;
        String content = text.startsWith(BYTE_ORDER_MARK) ? text.substring(BYTE_ORDER_MARK.length()) : text;
        for (String card : (Iterable<String>) content.lines()::iterator) {
            form.add(new Place(file, ++number), card.replace("\f", "").replace("\u001a", ""));
        }
        form.finishStatement();
        return form.lines;
    }

    private void add(Place place, String card) {
        if (card.indexOf('\0') >= 0) {
            throw place.error("this is not plain text; save it as ASCII or UTF-8");
        }
        Matcher directive = DIRECTIVE.matcher(card);
        if (directive.lookingAt()) {
            addDirective(place, card.substring(directive.end()), directive.end() == LABEL_COLUMNS);
        } else if (!card.isEmpty() && "Cc*!".indexOf(card.charAt(0)) >= 0) {
            comments.add(new Line(place, Line.Kind.COMMENT, 0, card.substring(1).stripTrailing(), false));
        } else {
            addCode(place, untabbed(card));
        }
    }

    /** A tab in the label field leads to column 7, or to column 6 if a digit from 1 to 9 follows. */
    private static String untabbed(String card) {
        int tab = card.indexOf('\t');
        if (tab < 0 || tab > LABEL_COLUMNS) {
            return card;
        }
        String rest = card.substring(tab + 1);
        boolean continues = !rest.isEmpty() && rest.charAt(0) >= '1' && rest.charAt(0) <= '9';
        return Constants.fit(card.substring(0, tab), continues ? LABEL_COLUMNS : LABEL_COLUMNS + 1) + rest;
    }

    private void addCode(Place place, String whole) {
        String card = Constants.fit(whole, LABEL_COLUMNS + 1 + STATEMENT_COLUMNS);
        String content = card.strip();
        if (content.isEmpty()) {
            return;
        }
        if (content.startsWith("!") && card.indexOf('!') != LABEL_COLUMNS) {
            comments.add(new Line(
                    place, Line.Kind.COMMENT, 0, whole.replaceFirst("!", "").stripTrailing(), false));
            return;
        }
        String digits = card.substring(0, LABEL_COLUMNS).replace(" ", "");
        if (!digits.chars().allMatch(Cursor::isDigit)) {
            throw place.error(
                    card.startsWith("#")
                            ? "preprocessor lines are not supported; run cpp first"
                            : "columns 1 to 5 may hold only a label; the source must be in fixed form");
        }
        if (" 0".indexOf(card.charAt(LABEL_COLUMNS)) >= 0) {
            begin(place, Line.Kind.STATEMENT);
            label = digits.isEmpty() ? 0 : Integer.parseInt(digits);
            if (label == 0 && !digits.isEmpty()) {
                throw place.error("a label cannot be zero");
            }
        } else if (cards.isEmpty() || kind != Line.Kind.STATEMENT || !digits.isEmpty()) {
            throw place.error("column 6 marks a continuation, but this line "
                    + (digits.isEmpty() ? "follows no statement" : "has a label"));
        }
        cut |= whole.stripTrailing().length() > card.length();
        addCard(card.substring(LABEL_COLUMNS + 1));
    }

    private void addDirective(Place place, String rest, boolean inColumns) {
        String text = rest.replaceFirst("!.*", "").strip();
        boolean marked = text.startsWith("&") || (inColumns && !rest.isEmpty() && " \t0".indexOf(rest.charAt(0)) < 0);
        if (cards.isEmpty() || kind != Line.Kind.DIRECTIVE || !(marked || directiveGoesOn)) {
            begin(place, Line.Kind.DIRECTIVE);
        } else if (marked && !text.isEmpty()) {
            text = text.substring(1);
        }
        directiveGoesOn = text.endsWith("&");
        // Sequence numbers are dropped, but a directive that merely runs long is read whole.
        if (inColumns
                && rest.length() > STATEMENT_COLUMNS + 1
                && rest.substring(STATEMENT_COLUMNS - 1).matches("  \\w+ *")) {
            text = text.replaceFirst("\\w+$", "");
        }
        addCard(text.replace("&", "") + " ");
    }

    private void begin(Place place, Line.Kind next) {
        finishStatement();
        start = place;
        kind = next;
        label = 0;
        cut = false;
    }

    private void addCard(String card) {
        if (cards.size() > MOST_CONTINUATIONS) {
            throw start.error("a statement may have at most " + MOST_CONTINUATIONS + " continuation lines");
        }
        cards.add(card);
    }

    private void finishStatement() {
        if (!cards.isEmpty()) {
            lines.addAll(Squeezer.squeeze(new Line(start, kind, label, "", cut), cards));
        }
        cards.clear();
        lines.addAll(comments);
        comments.clear();
    }
}
