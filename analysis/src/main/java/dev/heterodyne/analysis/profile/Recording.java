package dev.heterodyne.analysis.profile;

import dev.heterodyne.analysis.report.ProcessFile;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.Counts;
import dev.heterodyne.hsa.profile.LaunchProfile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads one process's file into a study, as far as it has been written. */
final class Recording {
    private static final List<Counter> COUNTERS = List.of(Counter.values());
    private static final List<String> ACTIVITIES = Stream.of(LaunchProfile.Activity.values())
            .map(activity -> activity.name().toLowerCase(Locale.ROOT))
            .toList();

    private final Study study;
    private final Path file;

    /** Where the process's own time starts in the study's. */
    private final long origin;

    private final List<KernelCost> kernels = new ArrayList<>();
    private final List<Counts> places = new ArrayList<>();
    private long offset;
    private int launched;
    private long launchStart;
    private List<String> fields = List.of();
    private int next;

    Recording(Study study, Path file) {
        this.study = study;
        this.file = file;
        origin = study.end;
    }

    void catchUp() throws IOException {
        offset = ProcessFile.read(file, offset, this::read);
    }

    private void read(List<String> line) {
        fields = line;
        next = 0;
        switch (Tag.valueOf(text())) {
            case KERNEL -> kernels.add(study.kernel(text(), text(), integer(), text()));
            case SOURCE -> kernels.get(integer()).sources.put(text(), fields.subList(next, fields.size() - 1));
            case LISTING -> listing(kernels.get(integer()));
            case PLACE -> places.add(kernels.get(integer()).at(new Location(text(), integer())));
            case LAUNCH -> launch();
            case COUNTS -> {
                Counts counts = places.get(integer());
                repeat(() -> counts.add(COUNTERS.get(integer()), number()));
            }
            case ACTIVITIES -> activities(kernel().activities);
            case SPANS ->
                repeat(() -> study.timeline.add(
                        unit(), ACTIVITIES.get(integer()), launchStart + number(), launchStart + number()));
            case MESSAGES ->
                repeat(() -> study.timeline.add(new Timeline.Message(
                        unit(), unit(), number(), launchStart + number(), launchStart + number())));
            case SENT -> pairs(kernel().bytesSent);
            case LINKS -> pairs(kernel().linkBytes);
            case TRANSFER -> study.addTransfer(text().intern(), integer(), time(), time(), number());
            case HOST -> study.addHost(time(), time());
        }
    }

    private void listing(KernelCost kernel) {
        kernel.listing.clear();
        repeat(() -> kernel.listing.add(new LaunchProfile.Row(new Location(text(), integer()), text())));
    }

    private void launch() {
        launched = integer();
        int queue = integer();
        launchStart = time();
        long end = time();
        long cycles = number();
        kernel().addLaunch(cycles, end - launchStart, text());
        repeat(() -> kernel().addFigure(text(), Double.parseDouble(text()), cycles));
        study.addLaunch(kernel(), queue, launchStart, end);
    }

    private void activities(List<long[]> sums) {
        for (int unit = 0; hasMore(); unit++) {
            if (unit == sums.size()) {
                sums.add(new long[ACTIVITIES.size()]);
            }
            for (int activity = 0; activity < ACTIVITIES.size(); activity++) {
                sums.get(unit)[activity] += number();
            }
        }
    }

    private void pairs(Map<LaunchProfile.Pair, Long> sums) {
        repeat(() -> sums.merge(new LaunchProfile.Pair(integer(), integer()), number(), Long::sum));
    }

    private KernelCost kernel() {
        return kernels.get(launched);
    }

    private Timeline.Track unit() {
        return Timeline.unit(kernel(), integer());
    }

    private void repeat(Runnable reader) {
        while (hasMore()) {
            reader.run();
        }
    }

    /** A line ends with an empty field. */
    private boolean hasMore() {
        return next < fields.size() - 1;
    }

    private String text() {
        return fields.get(next++);
    }

    private long number() {
        return Long.parseLong(text());
    }

    private int integer() {
        return Integer.parseInt(text());
    }

    private long time() {
        return origin + number();
    }
}
