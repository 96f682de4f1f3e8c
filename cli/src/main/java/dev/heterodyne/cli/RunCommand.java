package dev.heterodyne.cli;

import dev.heterodyne.api.Emulator;
import dev.heterodyne.platform.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * The Java half of {@code run}. The launcher starts host programs itself, and comes here to have options turned into
 * variables, to run a launch file, or to have it said why a program cannot be run.
 */
@Command(
        name = "run",
        description = "Run a program or an Oclgrind .sim file on the emulated platform.",
        customSynopsis = "heterodyne run [OPTION...] -- PROGRAM [ARG...]")
@SuppressWarnings("NullAway.Init")
final class RunCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Mixin
    PlatformOptions options;

    @Mixin
    CpuOptions cpu;

    @Mixin
    CubeOptions cube;

    @Option(names = "--json", paramLabel = "FILE", description = "Write how the run ended to this file.")
    @Nullable
    Path json;

    @Option(names = "--print-plan", hidden = true)
    boolean printPlan;

    @Parameters(
            index = "0",
            paramLabel = "PROGRAM",
            description = "An executable, a .sim file, or with --nodes a .c or .f file or an image.")
    String program;

    @Parameters(index = "1..*", paramLabel = "ARG", description = "The executable's arguments.")
    List<String> arguments = List.of();

    @Override
    public Integer call() throws IOException {
        if (printPlan) {
            printPlan();
        } else if (program.toLowerCase(Locale.ROOT).endsWith(".sim")) {
            simulate();
        } else if (options.settings().text(Setting.NODES) != null) {
            return runOnNodes();
        } else {
            throw new Refusal(program + ": " + whyNotRunnable());
        }
        return 0;
    }

    private int runOnNodes() throws IOException {
        if (options.emulatesCpu()) {
            throw new ParameterException(command.commandLine(), "a program for the nodes has no host for --cpu x86");
        }
        List<String> words =
                Stream.concat(Stream.of(program), arguments.stream()).toList();
        return new CubeRun(options.settings(), cube, words, json).run();
    }

    private void printPlan() throws IOException {
        if (cube.areGiven()) {
            throw new ParameterException(
                    command.commandLine(), "--time and --build-options need --nodes and a program for the nodes");
        }
        Map<Setting, String> settings = options.exported();
        cpu.printPlan(options, program);
        String timeout = settings.remove(Setting.TIMEOUT);
        if (json != null) {
            OutputFile.requireDistinct(json, Path.of(program));
            OutputFile.requireDistinct(json, options.settings().path(Setting.PLATFORM));
        }
        printPlan(settings, timeout, json);
    }

    /** Shell commands for the launcher. There is a supervisor if there is a timeout, even of zero, or a file. */
    static void printPlan(Map<Setting, String> settings, @Nullable String timeout, @Nullable Path json) {
        settings.forEach((setting, value) -> System.out.println(Shell.export(setting.variable(), value)));
        if (timeout != null || json != null) {
            System.out.println("heterodyne_supervisor=(" + Shell.quote(timeout == null ? "0" : timeout) + " "
                    + Shell.quote(json == null ? "" : json.toString()) + ")");
        }
    }

    private void simulate() {
        if (!arguments.isEmpty()) {
            throw new ParameterException(command.commandLine(), "a .sim file takes no arguments; options go before it");
        }
        try (Emulator emulator = Emulator.open()) {
            emulator.simulate(Path.of(program));
        }
    }

    private String whyNotRunnable() {
        Path file = Path.of(program);
        if (program.isEmpty() || !Files.exists(file)) {
            return program.contains("/") ? "No such file or directory" : "command not found";
        }
        if (Files.isDirectory(file)) {
            return "Is a directory";
        }
        return Files.isExecutable(file)
                ? "command not found; for the file in this directory, write ./" + program
                : "neither an executable nor a .sim file; for a program of the nodes, use run --nodes N";
    }
}
