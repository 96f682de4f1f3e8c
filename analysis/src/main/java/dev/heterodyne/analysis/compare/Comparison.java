package dev.heterodyne.analysis.compare;

import dev.heterodyne.hsa.UserFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One process's part in {@code compare}. Thread-safe. */
public final class Comparison {
    private final Executor other;
    private final Tolerance tolerance;
    private final Path directory;
    private final @Nullable Path savedLaunch;
    private final Consumer<String> complaints;
    private final Verdict verdict = new Verdict();
    private @Nullable Path file;
    private long launches;

    /**
     * Makes a comparison.
     *
     * @param directory that of the run
     * @param savedLaunch where the first launch that differs is written as a launch file, if anywhere
     */
    public Comparison(
            Executor other,
            Tolerance tolerance,
            Path directory,
            @Nullable Path savedLaunch,
            Consumer<String> complaints) {
        this.other = other;
        this.tolerance = tolerance;
        this.directory = directory;
        this.savedLaunch = savedLaunch;
        this.complaints = complaints;
    }

    synchronized long nextLaunch() {
        return ++launches;
    }

    /** Repeats a launch that has just ended here. */
    synchronized void judge(long number, Capture capture) {
        String kernel = capture.signature.name();
        try {
            Difference difference = Difference.find(number, capture, other.run(capture.replay), tolerance);
            verdict.compared++;
            if (difference != null && verdict.differing++ == 0 && savedLaunch != null) {
                save(capture, savedLaunch);
            }
            if (difference != null
                    && verdict.differences.stream()
                            .noneMatch(earlier -> earlier.kernel().equals(kernel))) {
                verdict.differences.add(difference);
            }
            record();
        } catch (NotRepeatable e) {
            skip(kernel, e);
        }
    }

    private void save(Capture capture, Path to) {
        try {
            LaunchFile.write(capture.replay, to);
        } catch (NotRepeatable e) {
            complaints.accept("cannot save the launch: " + e.getMessage());
        } catch (IOException e) {
            complaints.accept(to + ": " + UserFiles.cause(e));
        }
    }

    synchronized void skip(String kernel, NotRepeatable reason) {
        verdict.skipped.merge(new Verdict.Skip(kernel, String.valueOf(reason.getMessage())), 1L, Long::sum);
        record();
    }

    private void record() {
        try {
            file = file == null ? Verdict.newFile(directory) : file;
            verdict.write(file);
        } catch (IOException e) {
            complaints.accept("cannot record a comparison in " + directory + ": " + UserFiles.cause(e));
        }
    }
}
