package dev.heterodyne.analysis.profile;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.heterodyne.interconnect.VirtualTime;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A study's timeline in Chrome's trace event format, which Perfetto opens. Each track is a thread. */
public final class ChromeTrace {
    private ChromeTrace() {}

    public static void write(Study study, JsonGenerator json) throws IOException {
        synchronized (study) {
            Map<Timeline.Track, Integer> rows = study.timeline.rows();
            json.writeArrayFieldStart("traceEvents");
            name(json, "process_name", 0, study.title + " (modelled time)");
            for (Map.Entry<Timeline.Track, List<Timeline.Slice>> track : study.timeline.tracks.entrySet()) {
                int row = rows.getOrDefault(track.getKey(), 0);
                name(json, "thread_name", row, track.getKey().title());
                for (Timeline.Slice slice : track.getValue()) {
                    start(json, "X", slice.name(), row, slice.start());
                    json.writeNumberField("dur", VirtualTime.toMicroseconds(slice.end() - slice.start()));
                    json.writeEndObject();
                }
            }
            int id = 0;
            for (Timeline.Message message : study.timeline.messages) {
                flow(json, "s", ++id, rows.getOrDefault(message.from(), 0), message.sent());
                flow(json, "f", id, rows.getOrDefault(message.to(), 0), message.arrived());
            }
            json.writeEndArray();
        }
    }

    private static void start(JsonGenerator json, String phase, String name, int row, long time) throws IOException {
        json.writeStartObject();
        json.writeStringField("ph", phase);
        json.writeStringField("name", name);
        json.writeNumberField("pid", 1);
        json.writeNumberField("tid", row + 1);
        json.writeNumberField("ts", VirtualTime.toMicroseconds(time));
    }

    private static void name(JsonGenerator json, String what, int row, String name) throws IOException {
        start(json, "M", what, row, 0);
        json.writeObjectFieldStart("args");
        json.writeStringField("name", name);
        json.writeEndObject();
        json.writeEndObject();
    }

    /** Both ends are bound to the slices that enclose them. */
    private static void flow(JsonGenerator json, String phase, int id, int row, long time) throws IOException {
        start(json, phase, "message", row, time);
        json.writeStringField("cat", "message");
        json.writeNumberField("id", id);
        json.writeStringField("bp", "e");
        json.writeEndObject();
    }
}
