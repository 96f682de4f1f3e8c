package dev.heterodyne.analysis.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.analysis.finding.Finding;
import dev.heterodyne.analysis.finding.Kind;
import dev.heterodyne.analysis.finding.Place;
import dev.heterodyne.analysis.finding.Sink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The findings of one process, appended a line at a time to a file in the run's directory. The file lasts only as long
 * as the run, so its form may change.
 */
public final class Journal implements Sink {
    private static final int PLACE_FIELDS = 6;

    private final Path directory;
    private @Nullable Path file;

    public Journal(Path directory) {
        this.directory = directory;
    }

    @Override
    public void found(int number, Finding finding) {
        List<Object> fields = new ArrayList<>(List.of(number, finding.kind(), finding.message()));
        for (Place place : finding.places()) {
            fields.addAll(List.of(
                    place.kernel(), place.file(), place.line(), place.text(), place.workItem(), place.instruction()));
        }
        append(fields);
    }

    @Override
    public void counted(int number, long count) {
        append(List.of(number, count));
    }

    /** The file is opened for each line, because programs close descriptors that they did not open. */
    private void append(List<Object> fields) {
        StringBuilder line = new StringBuilder();
        for (Object field : fields) {
            line.append(URLEncoder.encode(field.toString(), UTF_8)).append(' ');
        }
        try {
            file = file == null ? Files.createTempFile(directory, "", "") : file;
            Files.writeString(file, line.append('\n'), StandardOpenOption.APPEND);
        } catch (IOException e) {
            // A process may outlive its run, and then no one is left to read the file.
            if (Files.exists(directory)) {
                throw new UncheckedIOException("cannot record a finding in " + directory, e);
            }
        }
    }

    /** Reads and removes a run's directory. The result is in an order that does not depend on timing. */
    public static List<Counted> collect(Path directory) throws IOException {
        List<Counted> all = new ArrayList<>();
        try (Stream<Path> files = Files.list(directory)) {
            for (Path journal : files.toList()) {
                all.addAll(parse(Files.readString(journal)));
                Files.delete(journal);
            }
        }
        Files.delete(directory);
        all.sort(Counted.ORDER);
        Map<String, Counted> folded = new LinkedHashMap<>();
        for (Counted each : all) {
            if (each.count() > 0) {
                folded.merge(each.finding().key(), each, (a, b) -> new Counted(a.finding(), a.count() + b.count()));
            }
        }
        return List.copyOf(folded.values());
    }

    /** A process that was killed may have left its last line unfinished. */
    private static List<Counted> parse(String text) {
        List<Counted> found = new ArrayList<>();
        for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
            List<String> fields = Stream.of(line.split(" ", -1))
                    .map(field -> URLDecoder.decode(field, UTF_8))
                    .toList();
            int number = Integer.parseInt(fields.getFirst());
            if (number < found.size()) {
                found.set(number, new Counted(found.get(number).finding(), Long.parseLong(fields.get(1))));
            } else {
                List<String> places = fields.subList(3, fields.size());
                Place other =
                        places.size() > 2 * PLACE_FIELDS ? placeIn(places.subList(PLACE_FIELDS, places.size())) : null;
                found.add(new Counted(
                        new Finding(Kind.valueOf(fields.get(1)), fields.get(2), placeIn(places), other), 1));
            }
        }
        return found;
    }

    private static Place placeIn(List<String> fields) {
        return new Place(
                fields.get(0),
                fields.get(1),
                Integer.parseInt(fields.get(2)),
                fields.get(3),
                fields.get(4),
                fields.get(5));
    }
}
