package dev.heterodyne.interconnect;

import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ways to connect nodes. */
public enum Topology {
    HYPERCUBE("a hypercube", 8192),
    RING("a ring", 8192),
    BUS("a bus", 8192),
    ETHERNET("an Ethernet farm", 1024),
    ATM("an ATM farm", 1024);

    private final String phrase;
    private final int maxNodes;

    Topology(String phrase, int maxNodes) {
        this.phrase = phrase;
        this.maxNodes = maxNodes;
    }

    public static Topology named(String id) {
        return valueOf(id.toUpperCase(Locale.ROOT));
    }

    /** Its name in options, platform files and reports. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Why it cannot have so many nodes, with the nearest counts that it can have; null if it can. */
    public @Nullable String refusal(long nodes) {
        String nearest;
        if (nodes < 1 || nodes > maxNodes) {
            nearest = "count is " + Math.clamp(nodes, 1, maxNodes);
        } else if (this == HYPERCUBE && Long.bitCount(nodes) != 1) {
            nearest = "counts are " + Long.highestOneBit(nodes) + " and " + 2 * Long.highestOneBit(nodes);
        } else {
            return null;
        }
        return phrase + " cannot have " + nodes + " nodes; the nearest valid " + nearest;
    }

    /** The stations that a message passes, both ends included. A switch or a shared medium is -1. */
    public int[] route(int nodes, int source, int destination) {
        IntUnaryOperator next = switch (this) {
            case HYPERCUBE -> at -> Hypercube.next(at, destination);
            case RING -> at -> Math.floorMod(at + (Ring.goesUpwards(nodes, at, destination) ? 1 : -1), nodes);
            case BUS, ETHERNET, ATM -> at -> at == source ? -1 : destination;
        };
        return IntStream.concat(IntStream.iterate(source, at -> at != destination, next), IntStream.of(destination))
                .toArray();
    }

    /** How often a message pays the latency of a link. */
    public int hops(int nodes, int source, int destination) {
        int stations = route(nodes, source, destination).length;
        return this == HYPERCUBE || this == RING ? stations - 1 : Math.min(stations - 1, 1);
    }

    public Network connect(int nodes, LinkCost cost, EventQueue events) {
        return switch (this) {
            case HYPERCUBE -> new Hypercube(nodes, cost, events);
            case RING -> new Ring(nodes, cost, events);
            case BUS -> {
                var bus = new Bus(cost);
                yield (_, _, bytes, onArrival) -> events.at(bus.transfer(events.now(), bytes), onArrival);
            }
            case ETHERNET -> Farm.onOneSegment(cost, events);
            case ATM -> Farm.onSwitch(nodes, cost, events);
        };
    }
}
