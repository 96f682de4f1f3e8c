package dev.heterodyne.cli;

import dev.heterodyne.analysis.profile.LiveServer;
import dev.heterodyne.analysis.profile.StudyJson;
import dev.heterodyne.analysis.profile.Summary;
import dev.heterodyne.platform.StandardError;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The {@code profile} command. */
@Command(
        name = "profile",
        description = "Run a program, and report where its modelled time goes.",
        customSynopsis = "heterodyne profile [OPTION...] -o DIR -- PROGRAM [ARG...]")
@SuppressWarnings("NullAway.Init")
final class ProfileCommand implements Callable<Integer> {
    @Mixin
    StudyOptions options;

    @Option(
            names = "--live",
            paramLabel = "PORT",
            description = "Show the report as it grows, on this port of 127.0.0.1, or with 0 on any that is free.")
    @Nullable
    Integer port;

    private final StandardError messages = new StandardError();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (port != null && (port < 0 || port > CpuOptions.LAST_PORT)) {
            throw new ParameterException(
                    options.command.commandLine(), "--live takes a port from 0 to " + CpuOptions.LAST_PORT);
        }
        Variation given = new Variation(options);
        options.prepareOutputs();
        try (var interruption = new Interruption()) {
            var session = new LiveSession(given, interruption);
            try (LiveServer server = port == null ? null : listen(port, session)) {
                int status = profile(given, session, interruption);
                if (server != null && !interruption.isAsked()) {
                    messages.accept("still serving " + server.address() + " until an interrupt");
                    session.serve();
                }
                return status;
            }
        }
    }

    private LiveServer listen(int wanted, LiveSession session) {
        try {
            var server = new LiveServer(wanted, session);
            messages.accept("the live page is " + server.address());
            return server;
        } catch (IOException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }

    private int profile(Variation given, LiveSession session, Interruption interruption)
            throws IOException, InterruptedException {
        try (var run = new StudiedRun(given)) {
            session.show(run.study);
            int status = run.await(interruption);
            messages.accept(Summary.table(run.study));
            if (options.directory != null) {
                StudyOptions.writeReport(options.directory, run.study);
                messages.accept("the report is " + options.directory.resolve("index.html"));
            }
            if (options.json != null) {
                OutputFile.writeJson(options.json, json -> StudyJson.writeResult(run.study, json));
            }
            return status;
        }
    }
}
