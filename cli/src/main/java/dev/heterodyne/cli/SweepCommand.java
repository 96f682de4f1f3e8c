package dev.heterodyne.cli;

import dev.heterodyne.analysis.profile.Page;
import dev.heterodyne.analysis.profile.Sweep;
import dev.heterodyne.platform.StandardError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The {@code sweep} command. */
@Command(
        name = "sweep",
        description = "Profile a program for each value of a parameter, and plot time, speed-up and efficiency.",
        customSynopsis = "heterodyne sweep [OPTION...] --vary NAME=VALUE,... -o DIR -- PROGRAM [ARG...]")
@SuppressWarnings("NullAway.Init")
final class SweepCommand implements Callable<Integer> {
    @Mixin
    StudyOptions options;

    @Option(
            names = "--vary",
            required = true,
            paramLabel = "NAME=VALUE,...",
            description =
                    "device, nodes, network, distribute.ARRAY, or a parameter of the platform such as hsail.computeUnits.")
    List<String> varied;

    @Override
    public Integer call() throws IOException, InterruptedException {
        int sign = varied.getFirst().indexOf('=');
        List<String> values = split(varied.getFirst().substring(sign + 1));
        if (varied.size() > 1 || sign < 1 || values.contains("")) {
            throw new ParameterException(options.command.commandLine(), "give --vary once, as in --vary nodes=1,2,4");
        }
        String name = varied.getFirst().substring(0, sign);
        Variation given = new Variation(options);
        List<Variation> variations =
                values.stream().map(value -> given.with(name, value)).toList();
        options.prepareOutputs();
        var messages = new StandardError();
        var sweep = new Sweep(options.title(), name);
        int status = 0;
        try (var interruption = new Interruption()) {
            for (int i = 0; i < values.size() && !interruption.isAsked(); i++) {
                messages.accept("run " + (i + 1) + " of " + values.size() + ": " + name + " = " + values.get(i));
                try (var run = new StudiedRun(variations.get(i))) {
                    int ended = run.await(interruption);
                    status = status == 0 ? ended : status;
                    if (options.directory != null) {
                        StudyOptions.writeReport(options.directory.resolve(sweep.nextDirectory()), run.study);
                    }
                    sweep.add(values.get(i), ended, run.study);
                }
                // After each run, so that a failure of a later one loses nothing.
                if (options.directory != null) {
                    OutputFile.write(options.directory.resolve("index.html"), Page.of(sweep));
                }
                if (options.json != null) {
                    OutputFile.writeJson(options.json, sweep);
                }
            }
            messages.accept(sweep.table());
        }
        return status;
    }

    /** At the commas that are outside parentheses, since a distribution has its own. */
    private static List<String> split(String list) {
        List<String> values = new ArrayList<>();
        for (int at = 0, start = 0, depth = 0; at <= list.length(); at++) {
            char next = at == list.length() ? ',' : list.charAt(at);
            depth += next == '(' ? 1 : next == ')' ? -1 : 0;
            if (next == ',' && (depth <= 0 || at == list.length())) {
                values.add(list.substring(start, at).strip());
                start = at + 1;
            }
        }
        return values;
    }
}
