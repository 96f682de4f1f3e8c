package dev.heterodyne.hsa.profile;

import dev.heterodyne.core.ir.Location;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one launch did. Its times count from its own start. Units, such as DSPs or nodes, are numbered from 0. */
public final class LaunchProfile {
    /** Spans and messages past this many still count in the sums, and are not kept for the timeline. */
    private static final int MOST_KEPT = 200_000;

    /** What a unit spends time on. */
    public enum Activity {
        COMPUTING,
        COMMUNICATING,
        WAITING
    }

    /** One instruction, or one packet, of the disassembly. */
    public record Row(Location location, String text) {}

    public record Span(int unit, Activity activity, long start, long end) {}

    public record Message(int from, int to, long bytes, long sent, long arrived) {}

    /** A sender and a receiver, or the two ends of a link. */
    public record Pair(int from, int to) {}

    public final String kernel;

    /** How long it took, on the agent's clock. */
    public long cycles;

    /** What holds it back, to follow "it is limited by". If empty, that is judged from the units' activities. */
    public String bottleneck = "";

    /** What the units are called, such as "node". */
    public String unit = "";

    /** Read only the first time that a kernel's name is heard of with this very list. */
    public List<Row> listing = List.of();

    /** More to say of the launch, by keys in JSON's style, such as "occupancy". */
    public final Map<String, Double> figures = new LinkedHashMap<>();

    public final Map<Location, Counts> lines = new LinkedHashMap<>();
    public final List<Span> spans = new ArrayList<>();
    public final List<Message> messages = new ArrayList<>();

    /** By unit, its time in each activity. */
    public final List<Map<Activity, Long>> activities = new ArrayList<>();

    public final Map<Pair, Long> bytesSent = new HashMap<>();
    public final Map<Pair, Long> linkBytes = new HashMap<>();

    public LaunchProfile(String kernel) {
        this.kernel = kernel;
    }

    /** What no line is known for goes under {@link Location#UNKNOWN}. A kernel's counts are the sums of its lines'. */
    public Counts at(Location line) {
        return lines.computeIfAbsent(line.in(Location.Role.SOURCE), _ -> new Counts());
    }

    public void span(int unit, Activity activity, long start, long end) {
        while (activities.size() <= unit) {
            activities.add(new EnumMap<>(Activity.class));
        }
        activities.get(unit).merge(activity, end - start, Long::sum);
        if (end > start && spans.size() < MOST_KEPT) {
            spans.add(new Span(unit, activity, start, end));
        }
    }

    /** Also counts it, at the line that sent it. */
    public void message(Location line, Message message) {
        at(line).add(Counter.MESSAGES, 1).add(Counter.MESSAGE_BYTES, message.bytes());
        bytesSent.merge(new Pair(message.from(), message.to()), message.bytes(), Long::sum);
        if (messages.size() < MOST_KEPT) {
            messages.add(message);
        }
    }

    /** Bytes have crossed a link. A switch or a shared medium is unit -1. */
    public void carried(int from, int to, long bytes) {
        linkBytes.merge(new Pair(from, to), bytes, Long::sum);
    }
}
