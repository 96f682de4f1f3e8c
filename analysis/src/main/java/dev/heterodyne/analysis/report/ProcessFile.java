package dev.heterodyne.analysis.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one process leaves in a run's directory, as lines of fields. Each is appended at once, so a crash loses none.
 * The file lasts only as long as the run, so its form may change.
 */
public final class ProcessFile {
    private final Path directory;
    private final StringBuilder pending = new StringBuilder();
    private @Nullable Path file;

    public ProcessFile(Path directory) {
        this.directory = directory;
    }

    public ProcessFile add(Object field) {
        pending.append(field instanceof Number ? field : URLEncoder.encode(field.toString(), UTF_8))
                .append(' ');
        return this;
    }

    public void endLine() {
        pending.append('\n');
    }

    /** The file is opened each time, because programs close descriptors that they did not open. */
    public void flush() {
        try {
            // The names are in the order of the processes' first lines.
            file = file == null
                    ? Files.createTempFile(directory, HexFormat.of().toHexDigits(System.nanoTime()), ".lines")
                    : file;
            Files.writeString(file, pending, StandardOpenOption.APPEND);
        } catch (IOException e) {
            // A process may outlive its run, and then no one is left to read the file.
            if (Files.exists(directory)) {
                throw new UncheckedIOException("cannot write in " + directory, e);
            }
        } finally {
            pending.setLength(0);
        }
    }

    public static List<Path> allIn(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.toString().endsWith(".lines"))
                    .sorted()
                    .toList();
        }
    }

    /** Gives the fields of each line from an offset on, and returns the offset after them. A line that is not finished is left. */
    public static long read(Path file, long offset, Consumer<List<String>> reader) throws IOException {
        long size = Files.size(file);
        long end = offset;
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(offset);
            var lines = new BufferedReader(new InputStreamReader(in, UTF_8));
            for (String line = lines.readLine(); line != null && end + line.length() < size; line = lines.readLine()) {
                end += line.length() + 1;
                reader.accept(Stream.of(line.split(" ", -1))
                        .map(field -> URLDecoder.decode(field, UTF_8))
                        .toList());
            }
        }
        return end;
    }
}
