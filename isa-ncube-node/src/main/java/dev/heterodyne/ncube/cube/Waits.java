package dev.heterodyne.ncube.cube;

import dev.heterodyne.core.ir.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Says who waits for whom and where, after a deadlock or a timeout. */
final class Waits {
    private static final int MOST_ALTERNATIVES = 4;

    private final List<Station> stations;
    private final IntFunction<Location> sites;

    /** @param sites where a node that runs has got to */
    Waits(List<Station> stations, IntFunction<Location> sites) {
        this.stations = stations;
        this.sites = sites;
    }

    String deadlock() {
        List<Station> stuck = unfinished();
        List<Station> chain = chainFrom(stuck.getFirst());
        String text = "deadlock: " + stuck.size() + " of " + Reports.counted(stations.size(), "node")
                + (stuck.size() == 1 ? " waits" : " wait") + ", and no message is under way";
        int closing = chain.stream().map(station -> station.node).toList().indexOf(peerOf(chain.getLast()));
        if (closing >= 0) {
            chain = chain.subList(closing, chain.size());
            text += "\n  a cycle: " + cycle(chain);
        }
        // The end of the chain is the cause, and the other nodes may only be its victims.
        Set<Station> ordered = new LinkedHashSet<>(closing >= 0 ? chain : chain.reversed());
        ordered.addAll(stuck);
        return text + list(List.copyOf(ordered));
    }

    /** A line for each node that has not ended, the running ones first. */
    String everyone() {
        List<Station> ordered = new ArrayList<>(unfinished());
        ordered.sort((one, other) -> Boolean.compare(one.waitsIn != null, other.waitsIn != null));
        return list(ordered);
    }

    private List<Station> unfinished() {
        return stations.stream().filter(station -> station.exit == null).toList();
    }

    private List<Station> chainFrom(Station first) {
        Set<Station> chain = new LinkedHashSet<>();
        Station next = first;
        while (next.exit == null && chain.add(next) && peerOf(next) != Envelope.ANY) {
            next = stations.get(peerOf(next));
        }
        return List.copyOf(chain);
    }

    private static String cycle(List<Station> cycle) {
        String start = cycle.stream()
                .limit(Reports.MOST_LISTED)
                .map(station -> "node " + station.node + " -> ")
                .collect(Collectors.joining());
        return start + (cycle.size() > Reports.MOST_LISTED ? "... -> " : "") + "node " + cycle.getFirst().node;
    }

    private static int peerOf(Station station) {
        Envelope probed = station.probed();
        if (probed != null || station.awaited.isEmpty()) {
            return probed == null ? Envelope.ANY : probed.source();
        }
        Transfer first = station.awaited.getFirst();
        return first.wanted != null ? first.wanted.source() : Objects.requireNonNull(first.message).destination;
    }

    private String list(List<Station> ordered) {
        var text = new StringBuilder();
        Map<String, Integer> others = new LinkedHashMap<>();
        for (int i = 0; i < ordered.size(); i++) {
            Station station = ordered.get(i);
            Call call = station.waitsIn;
            String place = call == null ? "at " + sites.apply(station.node) : Reports.place(call);
            if (i < Reports.MOST_LISTED) {
                text.append("\n  node " + station.node + (call == null ? " runs " : " waits ") + place);
                text.append(call == null ? "" : " for " + wishes(station) + unmatched(station));
            } else {
                others.merge((call == null ? " running " : " waiting ") + place, 1, Integer::sum);
            }
        }
        others.forEach((place, count) -> text.append("\n  and " + Reports.counted(count, "more node") + place));
        return text.toString();
    }

    private String wishes(Station station) {
        Envelope probed = station.probed();
        if (probed != null) {
            return wish(probed);
        }
        if (station.awaited.isEmpty()) {
            return "its earlier messages to be taken";
        }
        int unlisted = station.awaited.size() - MOST_ALTERNATIVES;
        return station.awaited.stream().limit(MOST_ALTERNATIVES).map(this::wish).collect(Collectors.joining(", or "))
                + (unlisted > 0 ? ", or " + unlisted + " more" : "");
    }

    private String wish(Transfer transfer) {
        if (transfer.wanted != null) {
            return wish(transfer.wanted);
        }
        Message message = Objects.requireNonNull(transfer.message);
        return peer(message.destination) + " to receive " + message.bytes() + " bytes" + message.envelope.describeTag();
    }

    private String wish(Envelope wanted) {
        return "a message" + wanted.describeTag() + " from " + peer(wanted.source());
    }

    private String peer(int node) {
        if (node == Envelope.ANY) {
            return "any node";
        }
        Call exit = stations.get(node).exit;
        return "node " + node + (exit == null ? "" : " (which has ended with status " + exit.words()[0] + ")");
    }

    /** A message that is there and does not fit is often the one that was meant. */
    private static String unmatched(Station station) {
        return station.mailbox.messages().stream()
                .limit(1)
                .map(message -> "\n    it has not asked for " + Reports.describe(message))
                .collect(Collectors.joining());
    }
}
