package dev.heterodyne.analysis.compare;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What has been compared. Each process keeps its own in a file of the run's directory, up to date at every launch. */
public final class Verdict implements Serializable {
    private static final String SUFFIX = ".verdict";

    /** A kernel, and why some of its launches were not compared. */
    public record Skip(String kernel, String reason) implements Serializable {}

    long compared;
    long differing;

    /** The first of each kernel, in the order of the launches. */
    final List<Difference> differences = new ArrayList<>();

    final Map<Skip, Long> skipped = new LinkedHashMap<>();

    public long compared() {
        return compared;
    }

    public long differing() {
        return differing;
    }

    public List<Difference> differences() {
        return differences;
    }

    public Map<Skip, Long> skipped() {
        return skipped;
    }

    static Path newFile(Path directory) throws IOException {
        Path file = Files.createTempFile(directory, "", "");
        return file.resolveSibling(file.getFileName() + SUFFIX);
    }

    /** Replaces the file in one step, so that a crash leaves a whole one. */
    void write(Path file) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + ".draft");
        try (var out = new ObjectOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
            out.writeObject(this);
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Reads and removes a run's directory. */
    public static Verdict collect(Path directory) throws IOException {
        Verdict all = new Verdict();
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.toList()) {
                if (file.toString().endsWith(SUFFIX)) {
                    all.add(read(file));
                }
                Files.delete(file);
            }
        }
        Files.delete(directory);
        all.differences.sort(Comparator.comparingLong(Difference::launch).thenComparing(Difference::toString));
        return all;
    }

    private static Verdict read(Path file) throws IOException {
        try (var in = new ObjectInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            return (Verdict) in.readObject();
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        }
    }

    private void add(Verdict other) {
        compared += other.compared;
        differing += other.differing;
        differences.addAll(other.differences);
        other.skipped.forEach((skip, count) -> skipped.merge(skip, count, Long::sum));
    }
}
