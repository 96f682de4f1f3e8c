package dev.heterodyne.analysis.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.heterodyne.analysis.finding.Finding;
import dev.heterodyne.analysis.finding.Place;
import java.io.IOException;

/** A report as the members of {@code check --json}. */
public final class JsonForm {
    private JsonForm() {}

    public static void write(Report report, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("findings");
        writeAll(report, false, json);
        json.writeEndArray();
        json.writeArrayFieldStart("warnings");
        writeAll(report, true, json);
        json.writeEndArray();
        json.writeNumberField("suppressed", report.suppressed());
    }

    private static void writeAll(Report report, boolean warnings, JsonGenerator json) throws IOException {
        for (Counted each : report.findings()) {
            Finding finding = each.finding();
            if (finding.kind().isWarning() == warnings) {
                json.writeStartObject();
                json.writeStringField("kind", finding.kind().label());
                write(finding.place(), json);
                json.writeStringField("message", finding.message());
                json.writeNumberField("count", each.count());
                if (finding.other() != null) {
                    json.writeObjectFieldStart("other");
                    write(finding.other(), json);
                    json.writeEndObject();
                }
                json.writeEndObject();
            }
        }
    }

    private static void write(Place place, JsonGenerator json) throws IOException {
        json.writeStringField("kernel", place.kernel());
        json.writeStringField("file", place.file());
        json.writeNumberField("line", place.line());
        json.writeStringField("source", place.text());
        json.writeStringField("workItem", place.workItem());
        if (!place.instruction().isEmpty()) {
            json.writeStringField("instruction", place.instruction());
        }
    }
}
