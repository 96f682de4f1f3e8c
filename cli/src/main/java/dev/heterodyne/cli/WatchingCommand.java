package dev.heterodyne.cli;

import dev.heterodyne.platform.Setting;
import dev.heterodyne.platform.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The Java half of a command that reports on a run. The launcher comes here before the program, for the variables to
 * run it with, and the supervisor comes here after it, with its exit status.
 */
@SuppressWarnings("NullAway.Init")
abstract class WatchingCommand implements Callable<Integer> {
    private static final int EXIT_FOUND = 66;

    @Mixin
    PlatformOptions options;

    @Mixin
    CpuOptions cpu;

    @Option(names = "--json", paramLabel = "FILE", description = "Also write the result to this file, as JSON.")
    @Nullable
    Path json;

    @Option(names = "--print-plan", hidden = true)
    boolean printPlan;

    @Parameters(index = "0", paramLabel = "PROGRAM", description = "An executable or a .sim file.")
    String program;

    /** When the supervisor calls, the program's exit status. */
    @Parameters(index = "1..*", paramLabel = "ARG", description = "The executable's arguments.")
    List<String> arguments = List.of();

    /** Refuses what would fail later, and adds the command's own settings. */
    abstract void plan(Map<Setting, String> settings) throws IOException;

    /** Reports on what the run's processes left in a directory, and returns whether anything was wrong. */
    abstract boolean report(Path directory, int programStatus) throws IOException;

    @Override
    public final Integer call() throws IOException {
        if (printPlan) {
            Map<Setting, String> settings = options.exported();
            cpu.printPlan(options, program);
            requireUsable(json);
            settings.put(Setting.COMPARE_WITH, "");
            plan(settings);
            String timeout = settings.remove(Setting.TIMEOUT);
            settings.put(
                    Setting.FINDINGS, Files.createTempDirectory("heterodyne-").toString());
            RunCommand.printPlan(settings, timeout == null ? "0" : timeout, null);
            return 0;
        }
        Path directory = Settings.fromEnvironment().path(Setting.FINDINGS);
        if (directory == null) {
            throw new Refusal("this command has to be started by bin/heterodyne");
        }
        int status = Integer.parseInt(arguments.getFirst());
        return report(directory, status) ? EXIT_FOUND : status;
    }

    /** Refuses before a long run an output that could not be written after it, or that is an input. */
    final void requireUsable(@Nullable Path output) throws IOException {
        if (output != null) {
            OutputFile.requireDistinct(output, Path.of(program));
            OutputFile.requireDistinct(output, options.settings().path(Setting.PLATFORM));
            OutputFile.requireWritable(output);
        }
    }
}
