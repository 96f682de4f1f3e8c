package dev.heterodyne.interconnect;

/**
 * A two-way ring. A message goes the shorter way round, upwards if both are as long. A node buffers a message whose
 * next link is busy (virtual cut-through), because worms that hold their links can deadlock in a circle.
 */
final class Ring implements Network {
    private final int nodes;
    private final LinkCost cost;
    private final EventQueue events;
    private final long[] upwardsFreeAt;
    private final long[] downwardsFreeAt;

    Ring(int nodes, LinkCost cost, EventQueue events) {
        this.nodes = nodes;
        this.cost = cost;
        this.events = events;
        upwardsFreeAt = new long[nodes];
        downwardsFreeAt = new long[nodes];
    }

    static boolean goesUpwards(int nodes, int source, int destination) {
        return 2 * Math.floorMod(destination - source, nodes) <= nodes;
    }

    @Override
    public void send(int source, int destination, long bytes, Runnable onArrival) {
        boolean upwards = goesUpwards(nodes, source, destination);
        long[] freeAt = upwards ? upwardsFreeAt : downwardsFreeAt;
        long start = Math.max(events.now(), freeAt[source]);
        freeAt[source] = start + cost.streaming(bytes);
        int next = Math.floorMod(source + (upwards ? 1 : -1), nodes);
        if (next == destination) {
            events.at(start + cost.alone(bytes), onArrival);
        } else {
            events.at(start + cost.latency(), () -> send(next, destination, bytes, onArrival));
        }
    }
}
