package dev.heterodyne.analysis.profile;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.Counts;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.interconnect.VirtualTime;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A study as the members of a JSON object. */
public final class StudyJson {
    private final JsonGenerator json;

    private StudyJson(JsonGenerator json) {
        this.json = json;
    }

    /** What {@code --json} writes. */
    public static void writeResult(Study study, JsonGenerator json) throws IOException {
        new StudyJson(json).write(study, false);
    }

    /** The same, and all that only the page shows. */
    static void writeForPage(Study study, JsonGenerator json) throws IOException {
        new StudyJson(json).write(study, true);
    }

    private void write(Study study, boolean forPage) throws IOException {
        synchronized (study) {
            if (study.exitStatus != null) {
                json.writeNumberField("exitStatus", study.exitStatus);
            }
            json.writeNumberField("modelledSeconds", study.modelledSeconds());
            json.writeStringField("summary", Summary.sentence(study));
            json.writeNumberField("copiedBytes", study.transferBytes);
            json.writeNumberField("copySeconds", VirtualTime.toSeconds(study.transferTime));
            json.writeArrayFieldStart("kernels");
            for (KernelCost kernel : study.kernels()) {
                json.writeStartObject();
                write(kernel);
                if (forPage) {
                    writeCode(kernel);
                }
                json.writeEndObject();
            }
            json.writeEndArray();
            if (forPage) {
                json.writeStringField("title", study.title);
                write(study.timeline);
                if (study.verdicts != null) {
                    write(study.verdicts);
                }
            }
        }
    }

    private void write(KernelCost kernel) throws IOException {
        json.writeStringField("name", kernel.name);
        json.writeStringField("device", kernel.device);
        json.writeNumberField("launches", kernel.launches);
        Counts total = kernel.total();
        json.writeNumberField("instructions", total.get(Counter.INSTRUCTIONS));
        json.writeNumberField("cycles", kernel.cycles);
        json.writeNumberField("modelledSeconds", VirtualTime.toSeconds(kernel.time));
        json.writeStringField("bottleneck", kernel.bottleneck());
        json.writeObjectFieldStart("figures");
        for (Map.Entry<String, Double> figure : kernel.figures().entrySet()) {
            json.writeNumberField(figure.getKey(), figure.getValue());
        }
        json.writeEndObject();
        write(total);
        json.writeArrayFieldStart("lines");
        for (Map.Entry<Location, Counts> line : kernel.lines.entrySet()) {
            json.writeStartObject();
            json.writeStringField("file", line.getKey().file());
            json.writeNumberField("line", line.getKey().line());
            write(line.getValue());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("units");
        for (long[] times : kernel.activities) {
            json.writeStartObject();
            json.writeNumberField("computingSeconds", VirtualTime.toSeconds(times[0]));
            json.writeNumberField("communicatingSeconds", VirtualTime.toSeconds(times[1]));
            json.writeNumberField("waitingSeconds", VirtualTime.toSeconds(times[2]));
            json.writeEndObject();
        }
        json.writeEndArray();
        write("sent", kernel.bytesSent);
        write("links", kernel.linkBytes);
    }

    private void write(Counts counts) throws IOException {
        json.writeObjectFieldStart("counters");
        for (Counter counter : Counter.values()) {
            if (counts.get(counter) != 0) {
                json.writeNumberField(counter.key(), counts.get(counter));
            }
        }
        json.writeEndObject();
    }

    private void write(String name, Map<LaunchProfile.Pair, Long> bytes) throws IOException {
        json.writeArrayFieldStart(name);
        for (Map.Entry<LaunchProfile.Pair, Long> pair : bytes.entrySet()) {
            numbers(pair.getKey().from(), pair.getKey().to(), pair.getValue());
        }
        json.writeEndArray();
    }

    private void numbers(long... values) throws IOException {
        json.writeArray(values, 0, values.length);
    }

    private void texts(String name, Collection<String> texts) throws IOException {
        json.writeFieldName(name);
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }

    private void writeCode(KernelCost kernel) throws IOException {
        json.writeStringField("unit", kernel.unit);
        json.writeNumberField("megahertz", kernel.megahertz);
        json.writeObjectFieldStart("sources");
        for (Map.Entry<String, List<String>> file : kernel.sources.entrySet()) {
            texts(file.getKey(), file.getValue());
        }
        json.writeEndObject();
        json.writeArrayFieldStart("listing");
        for (LaunchProfile.Row row : kernel.listing) {
            json.writeStartArray();
            json.writeString(row.location().file());
            json.writeNumber(row.location().line());
            json.writeString(row.text());
            json.writeEndArray();
        }
        json.writeEndArray();
    }

    /** A slice is its start, its length and the number of its name. */
    private void write(Timeline timeline) throws IOException {
        Map<String, Integer> names = new LinkedHashMap<>();
        json.writeArrayFieldStart("tracks");
        for (Map.Entry<Timeline.Track, List<Timeline.Slice>> track : timeline.tracks.entrySet()) {
            json.writeStartObject();
            json.writeStringField("title", track.getKey().title());
            json.writeArrayFieldStart("slices");
            for (Timeline.Slice slice : track.getValue()) {
                numbers(
                        slice.start(),
                        slice.end() - slice.start(),
                        names.computeIfAbsent(slice.name(), _ -> names.size()));
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        json.writeEndArray();
        texts("names", names.keySet());
        Map<Timeline.Track, Integer> rows = timeline.rows();
        json.writeArrayFieldStart("messages");
        for (Timeline.Message message : timeline.messages) {
            numbers(
                    rows.getOrDefault(message.from(), 0),
                    rows.getOrDefault(message.to(), 0),
                    message.sent(),
                    message.arrived(),
                    message.bytes());
        }
        json.writeEndArray();
        json.writeNumberField("leftOut", timeline.leftOut);
    }

    private void write(Study.Verdicts verdicts) throws IOException {
        json.writeObjectFieldStart("verdicts");
        json.writeStringField("file", verdicts.file());
        texts("source", verdicts.source());
        json.writeArrayFieldStart("loops");
        for (Study.Verdict loop : verdicts.loops()) {
            json.writeStartObject();
            json.writeNumberField("line", loop.line());
            json.writeBooleanField("parallel", loop.parallel());
            json.writeStringField("reason", loop.reason());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }
}
