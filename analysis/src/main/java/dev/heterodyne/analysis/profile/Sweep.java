package dev.heterodyne.analysis.profile;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.heterodyne.analysis.report.Members;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Runs of one program with different values of one parameter. Each is compared with the first. */
public final class Sweep implements Members {
    private record Run(String value, int exitStatus, double seconds, String summary) {
        boolean counts() {
            return exitStatus == 0 && seconds > 0;
        }
    }

    private final String title;
    private final String parameter;
    private final List<Run> runs = new ArrayList<>();

    public Sweep(String title, String parameter) {
        this.title = title;
        this.parameter = parameter;
    }

    /** The directory, inside the sweep's, for the report on the next run. */
    public String nextDirectory() {
        return directoryOf(runs.size());
    }

    private static String directoryOf(int run) {
        return "run-" + (run + 1);
    }

    public void add(String value, int exitStatus, Study study) {
        runs.add(new Run(value, exitStatus, study.modelledSeconds(), Summary.sentence(study)));
    }

    /** NaN unless both runs succeeded. */
    private double speedUp(Run run) {
        return run.counts() && runs.getFirst().counts() ? runs.getFirst().seconds() / run.seconds() : Double.NaN;
    }

    /** The speed-up for each multiple of the first value. NaN unless both are numbers, and the first is no greater. */
    private double efficiency(Run run) {
        try {
            double multiple = Double.parseDouble(run.value())
                    / Double.parseDouble(runs.getFirst().value());
            return multiple >= 1 ? speedUp(run) / multiple : Double.NaN;
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private String sentence() {
        return runs.stream()
                .filter(Run::counts)
                .min(Comparator.comparingDouble(Run::seconds))
                .map(best -> "The modelled time is least, at " + Summary.duration(best.seconds()) + ", with "
                        + parameter + " = " + best.value() + ".")
                .orElse("No run both succeeded and launched a kernel.");
    }

    public String table() {
        int width = runs.stream().mapToInt(run -> run.value().length()).reduce(parameter.length(), Math::max);
        String row = "%n  %-" + width + "s%15s%10s%12s%s";
        StringBuilder text = new StringBuilder(sentence())
                .append(row.formatted(parameter, "modelled time", "speed-up", "efficiency", ""));
        for (Run run : runs) {
            text.append(row.formatted(
                    run.value(),
                    Summary.duration(run.seconds()),
                    Double.isFinite(speedUp(run)) ? String.format(Locale.ROOT, "%.3g", speedUp(run)) : "-",
                    Double.isFinite(efficiency(run)) ? Math.round(100 * efficiency(run)) + "%" : "-",
                    run.exitStatus() == 0 ? "" : "  ended with status " + run.exitStatus()));
        }
        return text.toString();
    }

    @Override
    public void write(JsonGenerator json) throws IOException {
        json.writeStringField("title", title);
        json.writeStringField("parameter", parameter);
        json.writeStringField("summary", sentence());
        json.writeArrayFieldStart("runs");
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i);
            json.writeStartObject();
            json.writeStringField("value", run.value());
            json.writeNumberField("exitStatus", run.exitStatus());
            json.writeNumberField("modelledSeconds", run.seconds());
            if (Double.isFinite(speedUp(run))) {
                json.writeNumberField("speedUp", speedUp(run));
            }
            if (Double.isFinite(efficiency(run))) {
                json.writeNumberField("efficiency", efficiency(run));
            }
            json.writeStringField("summary", run.summary());
            json.writeStringField("report", directoryOf(i) + "/index.html");
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
