package dev.heterodyne.parallelizer.fortran.parse;

import java.util.regex.Pattern;

/** Checks a FORMAT statement, so that a mistake is found before the program runs. */
final class FormatSyntax {
    private static final Pattern DESCRIPTOR = Pattern.compile(
            "[+-]?\\d+P|\\d*(?:(?:E[SN]|[FEDG])(?:\\d+(?:\\.\\d+(?:E\\d+(?!\\d*\\.))?)?)?|B[NZ]|[IOZB](?:\\d+(?:\\.\\d+)?)?"
                    + "|[AL]\\d*|[X/(])|T[LR]?\\d+|S[PS]?|[:,$)]");

    private FormatSyntax() {}

    static void check(Cursor in) {
        int start = in.position;
        in.skipParentheses();
        in.expectEnd();
        in.position = start;
        while (!in.atEnd()) {
            if (in.at("'")) {
                in.string();
            } else if (in.accept(DESCRIPTOR) == null) {
                throw in.expected("an edit descriptor");
            }
        }
    }
}
