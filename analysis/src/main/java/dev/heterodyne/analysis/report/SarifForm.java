package dev.heterodyne.analysis.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.heterodyne.analysis.finding.Finding;
import dev.heterodyne.analysis.finding.Kind;
import dev.heterodyne.analysis.finding.Place;
import java.io.IOException;
import java.net.URLEncoder;

/** A report as a SARIF 2.1.0 log, which code-scanning services read. */
public final class SarifForm {
    private SarifForm() {}

    /** Writes the members of the log's outermost object. */
    public static void write(Report report, JsonGenerator json) throws IOException {
        json.writeStringField("version", "2.1.0");
        json.writeArrayFieldStart("runs");
        json.writeStartObject();
        json.writeObjectFieldStart("tool");
        json.writeObjectFieldStart("driver");
        json.writeStringField("name", "Heterodyne");
        json.writeArrayFieldStart("rules");
        for (Kind kind : Kind.values()) {
            json.writeStartObject();
            json.writeStringField("id", kind.label());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
        json.writeEndObject();
        json.writeArrayFieldStart("results");
        for (Counted each : report.findings()) {
            writeResult(each.finding(), each.count(), json);
        }
        json.writeEndArray();
        json.writeEndObject();
        json.writeEndArray();
    }

    private static void writeResult(Finding finding, long count, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("ruleId", finding.kind().label());
        json.writeStringField("level", finding.kind().isWarning() ? "warning" : "error");
        writeText("message", finding.message(), json);
        json.writeNumberField("occurrenceCount", count);
        writePlace("locations", finding.place(), json);
        if (finding.other() != null) {
            writePlace("relatedLocations", finding.other(), json);
        }
        json.writeEndObject();
    }

    private static void writePlace(String member, Place place, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart(member);
        json.writeStartObject();
        if (place.line() > 0) {
            json.writeObjectFieldStart("physicalLocation");
            json.writeObjectFieldStart("artifactLocation");
            String path =
                    URLEncoder.encode(place.file(), UTF_8).replace("+", "%20").replace("%2F", "/");
            json.writeStringField("uri", path.startsWith("/") ? "file://" + path : path);
            json.writeEndObject();
            json.writeObjectFieldStart("region");
            json.writeNumberField("startLine", place.line());
            writeText("snippet", place.text(), json);
            json.writeEndObject();
            json.writeEndObject();
        }
        json.writeArrayFieldStart("logicalLocations");
        json.writeStartObject();
        json.writeStringField("name", place.kernel());
        json.writeEndObject();
        json.writeEndArray();
        if (!place.workItem().isEmpty()) {
            writeText("message", place.workItem(), json);
        } else if (!place.instruction().isEmpty()) {
            writeText("message", "on the CPU, at " + place.instruction(), json);
        }
        json.writeEndObject();
        json.writeEndArray();
    }

    private static void writeText(String member, String text, JsonGenerator json) throws IOException {
        json.writeObjectFieldStart(member);
        json.writeStringField("text", text);
        json.writeEndObject();
    }
}
