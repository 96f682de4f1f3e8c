package dev.heterodyne.cli;

import dev.heterodyne.analysis.report.Journal;
import dev.heterodyne.analysis.report.JsonForm;
import dev.heterodyne.analysis.report.Report;
import dev.heterodyne.analysis.report.SarifForm;
import dev.heterodyne.analysis.report.Suppressions;
import dev.heterodyne.analysis.report.TextForm;
import dev.heterodyne.platform.Setting;
import dev.heterodyne.platform.Settings;
import dev.heterodyne.platform.StandardError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code check} command. */
@Command(
        name = "check",
        description = "Run a program or an Oclgrind .sim file, and report its memory faults, races and other errors.",
        customSynopsis = "heterodyne check [OPTION...] -- PROGRAM [ARG...]")
final class CheckCommand extends WatchingCommand {
    @Option(
            names = "--checkers",
            paramLabel = "LIST",
            description =
                    "Which to use, separated by commas: memory, races, uninitialized, barriers, api, leaks. By default, all.")
    void checkers(String list) {
        options.accept(Setting.CHECKERS, list, Settings::checkers);
    }

    @Option(names = "--suppressions", paramLabel = "FILE", description = "Findings to leave out.")
    @Nullable
    Path suppressions;

    @Option(names = "--sarif", paramLabel = "FILE", description = "Also write the findings as SARIF 2.1.0.")
    @Nullable
    Path sarif;

    private Suppressions silenced() {
        return suppressions == null ? Suppressions.NONE : Suppressions.read(suppressions);
    }

    @Override
    void plan(Map<Setting, String> settings) throws IOException {
        silenced();
        requireUsable(sarif);
        for (Path output : Arrays.asList(json, sarif)) {
            if (output != null) {
                OutputFile.requireDistinct(output, suppressions);
            }
        }
    }

    @Override
    boolean report(Path directory, int programStatus) throws IOException {
        Report report = Report.of(Journal.collect(directory), silenced());
        TextForm.messages(report).forEach(new StandardError());
        if (json != null) {
            OutputFile.writeJson(json, members -> {
                members.writeNumberField("exitStatus", programStatus);
                JsonForm.write(report, members);
            });
        }
        if (sarif != null) {
            OutputFile.writeObject(sarif, members -> SarifForm.write(report, members));
        }
        return report.faults() > 0;
    }
}
