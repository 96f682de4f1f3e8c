package dev.heterodyne.analysis.report;

import dev.heterodyne.analysis.finding.Finding;
import dev.heterodyne.analysis.finding.Kind;
import dev.heterodyne.analysis.finding.Place;
import java.util.ArrayList;
import java.util.List;

/** A report as a person reads it. */
public final class TextForm {
    private TextForm() {}

    /** One message for each finding, then a summary. A clean run has none. */
    public static List<String> messages(Report report) {
        List<String> messages = new ArrayList<>();
        for (Counted each : report.findings()) {
            messages.add(describe(each.finding(), each.count()));
        }
        if (!messages.isEmpty()) {
            long warnings = report.findings().size() - report.faults();
            messages.add(number(report.faults(), "fault")
                    + (warnings > 0 ? ", " + number(warnings, "warning") : "")
                    + (report.suppressed() > 0 ? ", " + report.suppressed() + " suppressed" : ""));
        }
        return messages;
    }

    private static String number(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    private static String describe(Finding finding, long count) {
        Place place = finding.place();
        String kind =
                (finding.kind().isWarning() ? "warning: " : "") + finding.kind().label();
        String times = count > 1 ? " (" + count + " times)" : "";
        if (finding.kind() == Kind.LEAK) {
            return kind + ": " + finding.message() + times;
        }
        StringBuilder text =
                new StringBuilder(printable(where(place) + ": " + kind + ": " + finding.message() + times));
        addDetail(text, place);
        if (finding.other() != null) {
            text.append("\n  the other: ").append(printable(where(finding.other())));
            addDetail(text, finding.other());
        }
        return text.toString();
    }

    private static String where(Place place) {
        return place.line() > 0 ? place.file() + ":" + place.line() : place.kernel();
    }

    private static void addDetail(StringBuilder text, Place place) {
        if (!place.text().isBlank()) {
            text.append("\n    | ").append(printable(place.text().strip()));
        }
        if (!place.workItem().isEmpty()) {
            text.append("\n    in kernel ")
                    .append(printable(place.kernel()))
                    .append(", ")
                    .append(place.workItem());
        } else if (!place.instruction().isEmpty()) {
            text.append("\n    on the CPU, at ").append(printable(place.instruction()));
        }
    }

    /** The user's source must not steer the terminal. */
    private static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
