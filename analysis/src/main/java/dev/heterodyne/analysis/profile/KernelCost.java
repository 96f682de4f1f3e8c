package dev.heterodyne.analysis.profile;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.Counts;
import dev.heterodyne.hsa.profile.LaunchProfile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The sums over all launches of one kernel on one device. Times are picoseconds. */
final class KernelCost {
    static final Comparator<Location> BY_LINE =
            Comparator.comparing(Location::file).thenComparingInt(Location::line);

    private static final Comparator<LaunchProfile.Pair> BY_ENDS =
            Comparator.comparingInt(LaunchProfile.Pair::from).thenComparingInt(LaunchProfile.Pair::to);

    /** Past this share of the units' time, communicating or waiting is what holds a launch back. */
    private static final double MUCH = 0.3;

    /** The busiest unit computes this many times the mean, or more, in a launch that is out of balance. */
    private static final double UNEVEN = 1.25;

    final String name;
    final String device;
    final int megahertz;
    final String unit;
    final Map<Location, Counts> lines = new TreeMap<>(BY_LINE);
    final Map<String, List<String>> sources = new TreeMap<>();
    final List<LaunchProfile.Row> listing = new ArrayList<>();

    /** By unit, its time in each activity. */
    final List<long[]> activities = new ArrayList<>();

    final Map<LaunchProfile.Pair, Long> bytesSent = new TreeMap<>(BY_ENDS);
    final Map<LaunchProfile.Pair, Long> linkBytes = new TreeMap<>(BY_ENDS);
    long launches;
    long cycles;
    long time;

    /** Each weighted by its launch's cycles. */
    private final Map<String, Double> figures = new TreeMap<>();

    /** By the words before any figure, the cycles that were limited so, and the longest launch's whole text. */
    private final Map<String, Limited> bottlenecks = new TreeMap<>();

    private record Limited(long cycles, long longest, String text) {
        Limited plus(Limited other) {
            return new Limited(
                    cycles + other.cycles,
                    Math.max(longest, other.longest),
                    other.longest > longest ? other.text : text);
        }
    }

    KernelCost(String name, String device, int megahertz, String unit) {
        this.name = name;
        this.device = device;
        this.megahertz = megahertz;
        this.unit = unit;
    }

    void addLaunch(long launchCycles, long launchTime, String bottleneck) {
        launches++;
        cycles += launchCycles;
        time += launchTime;
        bottlenecks.merge(
                bottleneck.split(":", -1)[0], new Limited(launchCycles, launchCycles, bottleneck), Limited::plus);
    }

    void addFigure(String key, double figure, long launchCycles) {
        figures.merge(key, figure * launchCycles, Double::sum);
    }

    Map<String, Double> figures() {
        Map<String, Double> means = new TreeMap<>();
        figures.forEach((key, sum) -> means.put(key, sum / Math.max(1, cycles)));
        return means;
    }

    Counts at(Location line) {
        return lines.computeIfAbsent(line, _ -> new Counts());
    }

    Counts total() {
        Counts total = new Counts();
        lines.values().forEach(line -> total.add(line, 1));
        return total;
    }

    /** The line with the most cycles, if any is known. */
    Optional<Location> costliestLine() {
        return lines.entrySet().stream()
                .filter(line -> line.getKey().isKnown() && line.getValue().get(Counter.CYCLES) > 0)
                .max(Comparator.comparingLong(line -> line.getValue().get(Counter.CYCLES)))
                .map(Map.Entry::getKey);
    }

    /** What follows "limited by". */
    String bottleneck() {
        String told = bottlenecks.values().stream()
                .max(Comparator.comparingLong(Limited::cycles))
                .map(Limited::text)
                .orElse("");
        if (!told.isEmpty() || activities.isEmpty()) {
            return told.isEmpty() ? "computation" : told;
        }
        double all = Math.max(1.0, (double) time * activities.size());
        LongSummaryStatistics computing =
                activities.stream().mapToLong(times -> times[0]).summaryStatistics();
        double unevenness = computing.getMax() / Math.max(1, computing.getAverage());
        double idle = 1 - computing.getSum() / all;
        if (idle < MUCH) {
            return "computation";
        }
        // Were the work shared evenly, the launch would be shorter by the busiest unit's excess.
        return unevenness >= UNEVEN && computing.getMax() - computing.getAverage() >= (double) time - computing.getMax()
                ? String.format(
                        Locale.ROOT, "load imbalance: the busiest %s computes %.1f times the mean", unit, unevenness)
                : String.format(
                        Locale.ROOT,
                        "communication: a %s spends %.0f%% of its time on messages or waiting for them",
                        unit,
                        100 * idle);
    }
}
