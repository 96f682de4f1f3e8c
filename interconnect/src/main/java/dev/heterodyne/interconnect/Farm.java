package dev.heterodyne.interconnect;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Workstations on a network. A message waits out the latency and then flows, and flows share each link max-min fairly.
 * Messages from one host to another follow each other, as on one TCP connection.
 */
final class Farm implements Network {
    /** Shares closer than this differ only by rounding. */
    private static final double SAME_SHARE = 1 + 1e-9;

    private record Message(long bytes, Runnable onArrival) {}

    private static final class Link {
        double spare;
        int unsettled;
    }

    private static final class Connection {
        final long key;
        final Link[] links;
        final ArrayDeque<Message> messages = new ArrayDeque<>(2);

        /** The picoseconds that the first message would still take with its links to itself. */
        double remaining;

        double share;

        Connection(long key, Link[] links) {
            this.key = key;
            this.links = links;
        }
    }

    private interface Routes {
        Link[] between(int source, int destination);
    }

    private final Routes routes;
    private final LinkCost cost;
    private final EventQueue events;
    private final Map<Long, Connection> connections = new HashMap<>();
    private List<Connection> flowing = new ArrayList<>();
    private long flowedUntil;
    private long plan;
    private boolean replanning;

    private Farm(Routes routes, LinkCost cost, EventQueue events) {
        this.routes = routes;
        this.cost = cost;
        this.events = events;
    }

    static Farm onOneSegment(LinkCost cost, EventQueue events) {
        Link[] segment = {new Link()};
        return new Farm((_, _) -> segment, cost, events);
    }

    /** Each host has a link to the switch and one from it, and the switch itself holds nothing up. */
    static Farm onSwitch(int hosts, LinkCost cost, EventQueue events) {
        Link[] links = new Link[2 * hosts];
        for (int i = 0; i < links.length; i++) {
            links[i] = new Link();
        }
        return new Farm((source, destination) -> new Link[] {links[source], links[hosts + destination]}, cost, events);
    }

    @Override
    public void send(int source, int destination, long bytes, Runnable onArrival) {
        events.at(events.now() + cost.latency(), () -> start(source, destination, new Message(bytes, onArrival)));
    }

    private void start(int source, int destination, Message message) {
        Connection connection = connections.computeIfAbsent(
                (long) source << Integer.SIZE | destination,
                key -> new Connection(key, routes.between(source, destination)));
        connection.messages.add(message);
        if (connection.messages.size() == 1) {
            flow();
            connection.remaining = cost.streaming(message.bytes);
            flowing.add(connection);
            replan();
        }
    }

    private void flow() {
        long elapsed = events.now() - flowedUntil;
        flowedUntil = events.now();
        if (elapsed > 0) {
            for (Connection connection : flowing) {
                connection.remaining -= elapsed * connection.share;
            }
        }
    }

    /** Divides the links anew, once for all the changes of this instant. */
    private void replan() {
        plan++;
        if (!replanning) {
            replanning = true;
            events.at(events.now(), this::planNextArrival);
        }
    }

    private void planNextArrival() {
        replanning = false;
        if (flowing.isEmpty()) {
            return;
        }
        divideLinks();
        double soonest = Double.MAX_VALUE;
        for (Connection connection : flowing) {
            soonest = Math.min(soonest, connection.remaining / connection.share);
        }
        long planned = plan;
        events.at(events.now() + Math.max(0, (long) Math.ceil(soonest)), () -> {
            if (plan == planned) {
                deliver();
            }
        });
    }

    /** Progressive filling: the flows of the most crowded links get equal shares, and the others divide the rest. */
    private void divideLinks() {
        for (Connection connection : flowing) {
            for (Link link : connection.links) {
                link.spare = 1;
                link.unsettled++;
            }
        }
        List<Connection> unsettled = flowing;
        while (!unsettled.isEmpty()) {
            double least = 1;
            for (Connection connection : unsettled) {
                connection.share = 1;
                for (Link link : connection.links) {
                    connection.share = Math.min(connection.share, link.spare / link.unsettled);
                }
                least = Math.min(least, connection.share);
            }
            List<Connection> rest = new ArrayList<>();
            for (Connection connection : unsettled) {
                if (connection.share > least * SAME_SHARE) {
                    rest.add(connection);
                    continue;
                }
                for (Link link : connection.links) {
                    link.spare -= connection.share;
                    link.unsettled--;
                }
            }
            unsettled = rest;
        }
    }

    private void deliver() {
        flow();
        List<Connection> continuing = new ArrayList<>(flowing.size());
        List<Message> arrived = new ArrayList<>();
        for (Connection connection : flowing) {
            if (connection.remaining < 1) {
                arrived.add(connection.messages.remove());
                Message next = connection.messages.peek();
                if (next == null) {
                    connections.remove(connection.key);
                    continue;
                }
                connection.remaining = cost.streaming(next.bytes);
            }
            continuing.add(connection);
        }
        flowing = continuing;
        replan();
        arrived.forEach(message -> message.onArrival.run());
    }
}
