package dev.heterodyne.cli;

import dev.heterodyne.analysis.profile.Study;
import dev.heterodyne.analysis.profile.Summary;
import dev.heterodyne.platform.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One {@code heterodyne run}, as a child, whose processes record what they do in a directory of its own. */
final class StudiedRun implements AutoCloseable {
    private static final long POLL_MILLIS = 300;
    private static final Duration QUIET_START = Duration.ofSeconds(2);

    /** A terminal's interrupt reaches the program too, which gets this long to end before each harder request. */
    private static final long GRACE_MILLIS = 1000;

    /** The launcher changes these for our own JVM, and keeps the user's under a prefix. */
    private static final List<String> RESTORED =
            List.of("LC_ALL", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS");

    final Study study;
    private final Variation variation;
    private final Path scratch = Files.createTempDirectory("heterodyne-");
    private final Path cpuCounts = scratch.resolve("cpu");
    private final Process child;

    StudiedRun(Variation variation) throws IOException {
        this.variation = variation;
        try {
            Variation.Program program = variation.program(scratch);
            study = new Study(variation.title(), program.verdicts());
            child = start(program.file());
        } catch (RuntimeException | IOException e) {
            close();
            throw e;
        }
    }

    private Process start(String program) throws IOException {
        String launcher = System.getenv("HETERODYNE_LAUNCHER");
        if (launcher == null) {
            throw new Refusal("this command has to be started by bin/heterodyne");
        }
        List<String> words = new ArrayList<>(List.of(launcher, "run"));
        words.addAll(variation.wordsForRun());
        words.addAll(List.of("--", program));
        words.addAll(variation.options.arguments);
        ProcessBuilder builder = new ProcessBuilder(words).inheritIO();
        Map<String, String> environment = builder.environment();
        for (String name : RESTORED) {
            set(environment, name, environment.remove("HETERODYNE_FORMER_" + name));
        }
        set(environment, Setting.PROFILE.variable(), scratch.toString());
        set(environment, Setting.PROFILE_COUNTS_ONLY.variable(), variation.options.countsOnly ? "1" : null);
        set(
                environment,
                Setting.PLATFORM_CHANGES.variable(),
                variation.settings().text(Setting.PLATFORM_CHANGES));
        set(environment, "HETERODYNE_COUNTS", Files.createFile(cpuCounts).toString());
        return builder.start();
    }

    private static void set(Map<String, String> environment, String name, @Nullable String value) {
        if (value == null) {
            environment.remove(name);
        } else {
            environment.put(name, value);
        }
    }

    /** Keeps the study up to date until the program ends, or is made to because an end is asked for. Returns its status. */
    int await(Interruption interruption) throws IOException, InterruptedException {
        long start = System.nanoTime();
        boolean showsProgress = false;
        while (!child.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            if (interruption.isAsked()) {
                stop();
            }
            study.catchUp(scratch);
            Duration passed = Duration.ofNanos(System.nanoTime() - start);
            showsProgress = System.getenv("HETERODYNE_TERMINAL") != null && passed.compareTo(QUIET_START) > 0;
            if (showsProgress) {
                // The cursor goes back, so that the program's own output replaces the line.
                System.err.printf(
                        Locale.ROOT,
                        "heterodyne: running for %d s: %,d launches, %s modelled\033[K\r",
                        passed.toSeconds(),
                        study.launches(),
                        Summary.duration(study.modelledSeconds()));
            }
        }
        System.err.print(showsProgress ? "\033[K" : "");
        study.catchUp(scratch);
        int megahertz = (int) variation.settings().platform().hostParameter("clockMegahertz");
        for (String process : Files.readAllLines(cpuCounts)) {
            String[] counts = process.split(" ", -1);
            study.addCpu(Long.parseLong(counts[0]), Long.parseLong(counts[1]), megahertz);
        }
        study.finish(child.exitValue());
        return child.exitValue();
    }

    private void stop() throws InterruptedException {
        if (!child.waitFor(GRACE_MILLIS, TimeUnit.MILLISECONDS)) {
            List<ProcessHandle> family = Stream.concat(child.descendants(), Stream.of(child.toHandle()))
                    .toList();
            family.forEach(ProcessHandle::destroy);
            if (!child.waitFor(GRACE_MILLIS, TimeUnit.MILLISECONDS)) {
                family.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.list(scratch)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        Files.delete(scratch);
    }
}
