package dev.heterodyne.cli;

import dev.heterodyne.analysis.profile.ChromeTrace;
import dev.heterodyne.analysis.profile.Page;
import dev.heterodyne.analysis.profile.Study;
import dev.heterodyne.analysis.report.Members;
import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.platform.Setting;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What {@code profile} and {@code sweep} are both told. Options that are not theirs are passed on to {@code run}. */
@SuppressWarnings("NullAway.Init")
final class StudyOptions {
    private static final Set<String> NOT_FOR_RUN =
            Set.of("-o", "--json", "--counts-only", "--verdicts", "--live", "--vary");

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Mixin
    PlatformOptions platform;

    @Mixin
    CpuOptions cpu;

    @Option(names = "-o", paramLabel = "DIR", description = "Write the report into this directory.")
    @Nullable
    Path directory;

    @Option(names = "--json", paramLabel = "FILE", description = "Also write the result to this file, as JSON.")
    @Nullable
    Path json;

    @Option(
            names = "--counts-only",
            description = "On the GPU agent, count instructions and leave memory unmodelled, which is faster.")
    boolean countsOnly;

    @Option(
            names = "--build-options",
            paramLabel = "OPTIONS",
            description = "With --nodes: options for the compiler, such as -D and -I.")
    @Nullable
    String buildOptions;

    @Option(
            names = "--verdicts",
            paramLabel = "SOURCE",
            description = "Show the parallelizer's verdicts on this sequential program, from which PROGRAM was made.")
    @Nullable
    Path sequential;

    @Parameters(
            index = "0",
            paramLabel = "PROGRAM",
            description = "An executable, a .sim file or, with --nodes, a program for the nodes.")
    String program;

    @Parameters(index = "1..*", paramLabel = "ARG", description = "Its arguments.")
    List<String> arguments = List.of();

    List<String> wordsForRun() {
        List<String> words = new ArrayList<>();
        for (OptionSpec option : command.commandLine().getParseResult().matchedOptionsSet()) {
            if (!NOT_FOR_RUN.contains(option.longestName())) {
                words.add(option.longestName()
                        + (option.arity().max() == 0
                                ? ""
                                : "=" + option.originalStringValues().getLast()));
            }
        }
        return words;
    }

    String title() {
        return (program + " " + String.join(" ", arguments)).strip();
    }

    /** Refuses outputs that could not be written, and makes the directory. */
    void prepareOutputs() throws IOException {
        if (directory != null) {
            prepare(directory);
        }
        if (json != null) {
            OutputFile.requireDistinct(json, Path.of(program));
            OutputFile.requireDistinct(json, sequential);
            OutputFile.requireDistinct(json, platform.settings().path(Setting.PLATFORM));
            OutputFile.requireWritable(json);
        }
    }

    private static void prepare(Path directory) {
        try {
            Files.createDirectories(directory);
            // Only a try tells, since root may write anywhere but a file system can still refuse.
            Files.delete(Files.createTempFile(directory, "", ""));
        } catch (IOException e) {
            throw new Refusal(directory + ": cannot be written: "
                    + (e instanceof FileAlreadyExistsException ? "it is not a directory" : UserFiles.cause(e)));
        }
        OutputFile.requireWritable(directory.resolve("index.html"));
        OutputFile.requireWritable(directory.resolve("trace.json"));
    }

    static void writeReport(Path directory, Study study) throws IOException {
        prepare(directory);
        OutputFile.write(directory.resolve("index.html"), Page.of(study));
        Members trace = json -> ChromeTrace.write(study, json);
        OutputFile.write(directory.resolve("trace.json"), trace.toJson().getBytes(StandardCharsets.UTF_8));
    }
}
