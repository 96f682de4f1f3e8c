package dev.heterodyne.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.heterodyne.analysis.compare.Difference;
import dev.heterodyne.analysis.compare.LaunchFile;
import dev.heterodyne.analysis.compare.NotRepeatable;
import dev.heterodyne.analysis.compare.Verdict;
import dev.heterodyne.platform.OtherExecutor;
import dev.heterodyne.platform.Setting;
import dev.heterodyne.platform.Settings;
import dev.heterodyne.platform.StandardError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code compare} command. */
@Command(
        name = "compare",
        description = "Repeat each launch of a program on another executor, and report the first result that differs.",
        customSynopsis = "heterodyne compare [OPTION...] --with OTHER -- PROGRAM [ARG...]")
@SuppressWarnings("NullAway.Init")
final class CompareCommand extends WatchingCommand {
    @Option(
            names = "--with",
            required = true,
            paramLabel = "OTHER",
            description =
                    "interpreter, scalar, simd, hsail, pacduo, ncube, part of an OpenCL platform's name, or the path of its .icd file.")
    String other;

    @Option(
            names = "--ulps",
            paramLabel = "N",
            description = "How many units in the last place floats may differ by; 32 by default.")
    void ulps(String count) {
        options.accept(Setting.COMPARE_ULPS, count, Settings::tolerance);
    }

    @Option(
            names = "--absolute",
            paramLabel = "X",
            description = "Also accept floats this close. By default, N units of the median of the buffer.")
    void absolute(String amount) {
        options.accept(Setting.COMPARE_ABSOLUTE, amount, Settings::tolerance);
    }

    @Option(
            names = "--save",
            paramLabel = "FILE.sim",
            description = "Write the first launch that differs, with its binary beside it.")
    @Nullable
    Path save;

    @Override
    void plan(Map<Setting, String> settings) throws IOException {
        if (save != null) {
            requireUsable(save);
            requireUsable(LaunchFile.binaryOf(save));
            settings.put(Setting.COMPARE_SAVE, save.toAbsolutePath().toString());
        }
        String named = other.contains("/") ? Path.of(other).toAbsolutePath().toString() : other;
        try {
            if (named.isBlank()) {
                throw new NotRepeatable("it names nothing");
            }
            OtherExecutor.of(named).connect();
        } catch (NotRepeatable e) {
            throw new Refusal("--with " + other + ": " + e.getMessage());
        }
        settings.put(Setting.COMPARE_WITH, named);
    }

    @Override
    boolean report(Path directory, int programStatus) throws IOException {
        Verdict verdict = Verdict.collect(directory);
        var errors = new StandardError();
        verdict.differences().forEach(difference -> errors.accept(difference.message()));
        verdict.skipped()
                .forEach((skip, count) -> errors.accept(
                        "kernel " + skip.kernel() + ": " + launches(count) + " not compared: " + skip.reason()));
        errors.accept(launches(verdict.compared()) + " compared with " + other + ", of which " + verdict.differing()
                + " differed");
        if (json != null) {
            OutputFile.writeJson(json, members -> write(verdict, programStatus, members));
        }
        return verdict.differing() > 0;
    }

    private static String launches(long count) {
        return count + (count == 1 ? " launch" : " launches");
    }

    private static void write(Verdict verdict, int programStatus, JsonGenerator json) throws IOException {
        json.writeNumberField("exitStatus", programStatus);
        json.writeNumberField("compared", verdict.compared());
        json.writeNumberField("differing", verdict.differing());
        json.writeArrayFieldStart("differences");
        for (Difference difference : verdict.differences()) {
            json.writeStartObject();
            json.writeNumberField("launch", difference.launch());
            json.writeStringField("kernel", difference.kernel());
            json.writeNumberField("argument", difference.argument());
            json.writeStringField("name", difference.name());
            json.writeNumberField("element", difference.element());
            json.writeNumberField("lane", difference.lane());
            json.writeStringField("ours", difference.ours());
            json.writeStringField("theirs", difference.theirs());
            json.writeNumberField("count", difference.count());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("notCompared");
        for (Map.Entry<Verdict.Skip, Long> skip : verdict.skipped().entrySet()) {
            json.writeStartObject();
            json.writeStringField("kernel", skip.getKey().kernel());
            json.writeStringField("reason", skip.getKey().reason());
            json.writeNumberField("launches", skip.getValue());
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
