package dev.heterodyne.analysis.report;

import dev.heterodyne.analysis.finding.Finding;
import dev.heterodyne.analysis.finding.Kind;
import dev.heterodyne.analysis.finding.Place;
import dev.heterodyne.analysis.finding.Sink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The findings of one process, as lines of its file in the run's directory. */
public final class Journal implements Sink {
    private static final int PLACE_FIELDS = 6;

    private final ProcessFile file;

    public Journal(Path directory) {
        file = new ProcessFile(directory);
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

    private void append(List<Object> fields) {
        fields.forEach(file::add);
        file.endLine();
        file.flush();
    }

    /** Reads and removes a run's directory. The result is in an order that does not depend on timing. */
    public static List<Counted> collect(Path directory) throws IOException {
        List<Counted> all = new ArrayList<>();
        for (Path journal : ProcessFile.allIn(directory)) {
            all.addAll(parse(journal));
            Files.delete(journal);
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

    private static List<Counted> parse(Path journal) throws IOException {
        List<Counted> found = new ArrayList<>();
        ProcessFile.read(journal, 0, fields -> {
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
        });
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
