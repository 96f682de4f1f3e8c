package dev.heterodyne.analysis.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What happened when, on tracks such as queues, agents and nodes. Times are picoseconds. */
final class Timeline {
    /** More slices or messages than this are counted and not kept. */
    private static final int MOST_KEPT = 500_000;

    /** Tracks are listed in this order. */
    enum Level {
        HOST,
        QUEUE,
        AGENT
    }

    /** The number is a queue's or a unit's, and -1 for an agent as a whole. */
    record Track(Level level, String owner, int number, String title) {}

    record Slice(String name, long start, long end) {}

    record Message(Track from, Track to, long bytes, long sent, long arrived) {}

    final Map<Track, List<Slice>> tracks = new TreeMap<>(
            Comparator.comparing(Track::level).thenComparing(Track::owner).thenComparingInt(Track::number));
    final List<Message> messages = new ArrayList<>();
    long leftOut;
    private int slices;

    static Track host() {
        return new Track(Level.HOST, "", 0, "cpu");
    }

    static Track queue(int number) {
        return new Track(Level.QUEUE, "", number, "queue " + number);
    }

    static Track agent(KernelCost kernel) {
        return new Track(Level.AGENT, kernel.device, -1, kernel.device);
    }

    static Track unit(KernelCost kernel, int number) {
        return new Track(Level.AGENT, kernel.device, number, kernel.unit + " " + number);
    }

    void add(Track track, String name, long start, long end) {
        List<Slice> kept = tracks.computeIfAbsent(track, _ -> new ArrayList<>());
        if (slices < MOST_KEPT) {
            slices++;
            kept.add(new Slice(name, start, end));
        } else {
            leftOut++;
        }
    }

    void add(Message message) {
        tracks.computeIfAbsent(message.from(), _ -> new ArrayList<>());
        tracks.computeIfAbsent(message.to(), _ -> new ArrayList<>());
        if (messages.size() < MOST_KEPT) {
            messages.add(message);
        } else {
            leftOut++;
        }
    }

    /** The tracks' places in the list, from 0. */
    Map<Track, Integer> rows() {
        Map<Track, Integer> rows = new HashMap<>();
        tracks.keySet().forEach(track -> rows.put(track, rows.size()));
        return rows;
    }
}
