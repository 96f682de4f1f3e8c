package dev.heterodyne.cli;

import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.hsa.profile.Profiler;
import dev.heterodyne.interconnect.VirtualTime;
import dev.heterodyne.ncube.cube.Cube;
import dev.heterodyne.ncube.cube.CubeModel;
import dev.heterodyne.ncube.cube.LocalNodes;
import dev.heterodyne.ncube.cube.Nodes;
import dev.heterodyne.ncube.cube.Outcome;
import dev.heterodyne.ncube.cube.Terminal;
import dev.heterodyne.ncube.link.Image;
import dev.heterodyne.ncube.spread.Mpich;
import dev.heterodyne.ncube.spread.SpreadNodes;
import dev.heterodyne.ncube.spread.Worker;
import dev.heterodyne.platform.Assembly;
import dev.heterodyne.platform.Setting;
import dev.heterodyne.platform.Settings;
import dev.heterodyne.platform.StandardError;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** {@code run --nodes} of a program for the nodes, alone or as one of the processes of {@code mpiexec}. */
final class CubeRun {
    private static final int EXIT_TIMEOUT = 124;

    /** A run stops within a turn, unless it waits for its input. */
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(5);

    private final Settings settings;
    private final CubeOptions options;
    private final List<String> command;
    private final @Nullable Path json;
    private final AgentInfo info;
    private final CubeModel model;
    private final StandardError messages = new StandardError();

    /** @param command the program's file, and its arguments */
    CubeRun(Settings settings, CubeOptions options, List<String> command, @Nullable Path json) {
        this.settings = settings;
        this.options = options;
        this.command = command;
        this.json = json;
        info = settings.cube();
        model = CubeModel.of(info);
    }

    int run() throws IOException {
        try (Mpich processes = Mpich.join(System.getenv())) {
            if (processes == null) {
                return lead(null);
            }
            if (processes.rank() > 0) {
                Worker.serve(processes, (image, terminal) -> load(NodeProgram.read(program(), image), terminal));
                return 0;
            }
            try {
                return lead(processes);
            } finally {
                SpreadNodes.dismiss(processes);
            }
        } catch (Mpich.UnavailableException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }

    private Path program() {
        return Path.of(command.getFirst());
    }

    private LocalNodes load(Image image, Terminal terminal) {
        try {
            return new LocalNodes(model, image, command, terminal, settings.threads(), messages);
        } catch (IllegalArgumentException e) {
            throw new Refusal(program() + ": " + e.getMessage());
        }
    }

    private int lead(@Nullable Mpich processes) throws IOException {
        if (json != null) {
            OutputFile.requireDistinct(json, program());
            OutputFile.requireDistinct(json, settings.path(Setting.PLATFORM));
        }
        Image image = NodeProgram.load(program(), options.buildOptions);
        var terminal = new Terminal(
                System.in, new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err));
        Profiler profiler = Assembly.profilerFor(settings);
        LaunchProfile profile = profiler == null
                ? null
                : new LaunchProfile(String.valueOf(program().getFileName()));
        Outcome outcome;
        long touchedBytes;
        try (LocalNodes own = load(image, terminal)) {
            Nodes nodes =
                    processes == null ? own : new SpreadNodes(processes, image.toBytes(), model.nodes(), own, terminal);
            if (profile != null) {
                own.machine().count();
            }
            outcome = runInTime(new Cube(model, nodes, profile));
            touchedBytes = json != null && processes == null ? own.mostTouchedBytes() : 0;
            if (profile != null) {
                own.machine().explain(profile);
            }
        } catch (UncheckedIOException e) {
            throw new Refusal("cannot write the output");
        }
        if (profiler != null && profile != null) {
            profiler.launched(info, 0, profile);
        }
        report(outcome, touchedBytes);
        return outcome.status();
    }

    private Outcome runInTime(Cube cube) {
        Duration timeout = settings.timeout();
        if (timeout == null) {
            return cube.run();
        }
        var ended = new CompletableFuture<Outcome>();
        after(timeout, ended, cube::timeOut);
        after(timeout.plus(TIME_TO_STOP), ended, () -> {
            messages.accept("timed out while a node was reading or writing");
            Runtime.getRuntime().halt(EXIT_TIMEOUT);
        });
        ended.complete(cube.run());
        return ended.join();
    }

    private static void after(Duration delay, CompletableFuture<?> unless, Runnable action) {
        CompletableFuture.delayedExecutor(delay.toNanos(), TimeUnit.NANOSECONDS, Runnable::run)
                .execute(() -> {
                    if (!unless.isDone()) {
                        action.run();
                    }
                });
    }

    /** @param touchedBytes 0 if the nodes were spread over processes */
    private void report(Outcome outcome, long touchedBytes) throws IOException {
        double seconds = VirtualTime.toSeconds(outcome.time());
        if (!outcome.report().isEmpty()) {
            messages.accept(outcome.report());
        }
        if (options.time) {
            messages.accept(String.format(
                    Locale.ROOT,
                    "modelled time %.6f s (%s of %d): %d instructions, %d messages, %d bytes",
                    seconds,
                    model.topology().id(),
                    model.nodes(),
                    outcome.instructions(),
                    outcome.messages(),
                    outcome.bytes()));
        }
        if (json != null) {
            OutputFile.writeJson(json, out -> {
                out.writeNumberField("exitStatus", outcome.status());
                out.writeBooleanField("timedOut", outcome.ending() == Outcome.Ending.TIMEOUT);
                out.writeStringField("ending", outcome.ending().id());
                out.writeNumberField("nodes", model.nodes());
                out.writeStringField("network", model.topology().id());
                out.writeNumberField("modelledSeconds", seconds);
                out.writeNumberField("modelledCycles", model.cycleAt(outcome.time()));
                out.writeNumberField("instructions", outcome.instructions());
                out.writeNumberField("messages", outcome.messages());
                out.writeNumberField("bytes", outcome.bytes());
                if (touchedBytes > 0) {
                    out.writeNumberField("nodeMemoryBytes", touchedBytes);
                }
            });
        }
    }
}
