package dev.heterodyne.interconnect;

import org.jspecify.annotations.Nullable;

/**
 * E-cube wormhole routing. A header corrects the address bits from lowest to highest, and takes each link on its way
 * or waits in line for it. The links behind it stay taken until the last byte has arrived, since routers buffer
 * nothing. Each direction of a link is separate, and all of a node's links work at once.
 */
final class Hypercube implements Network {
    private final int dimensions;
    private final LinkCost cost;
    private final EventQueue events;
    private final boolean[] taken;
    private final @Nullable Worm[] firstInLine;
    private final @Nullable Worm[] lastInLine;

    Hypercube(int nodes, LinkCost cost, EventQueue events) {
        this.dimensions = Integer.numberOfTrailingZeros(nodes);
        this.cost = cost;
        this.events = events;
        taken = new boolean[nodes * dimensions];
        firstInLine = new Worm[taken.length];
        lastInLine = new Worm[taken.length];
    }

    @Override
    public void send(int source, int destination, long bytes, Runnable onArrival) {
        new Worm(source, destination, bytes, onArrival).run();
    }

    private int link(int from, int towards) {
        return from * dimensions + Integer.numberOfTrailingZeros(from ^ towards);
    }

    static int next(int from, int towards) {
        return from ^ Integer.lowestOneBit(from ^ towards);
    }

    private void release(int link) {
        Worm waiting = firstInLine[link];
        if (waiting == null) {
            taken[link] = false;
            return;
        }
        firstInLine[link] = waiting.behind;
        if (waiting.behind == null) {
            lastInLine[link] = null;
        }
        waiting.behind = null;
        waiting.cross();
    }

    private final class Worm implements Runnable {
        private final int source;
        private final int destination;
        private final long bytes;
        private final Runnable onArrival;
        private int head;
        private @Nullable Worm behind;

        Worm(int source, int destination, long bytes, Runnable onArrival) {
            this.source = source;
            this.destination = destination;
            this.bytes = bytes;
            this.onArrival = onArrival;
            this.head = source;
        }

        /** The header has reached a router, or the last byte the destination. */
        @Override
        public void run() {
            if (head == destination) {
                for (int at = source; at != destination; at = next(at, destination)) {
                    release(link(at, destination));
                }
                onArrival.run();
                return;
            }
            int link = link(head, destination);
            if (!taken[link]) {
                taken[link] = true;
                cross();
                return;
            }
            Worm last = lastInLine[link];
            if (last == null) {
                firstInLine[link] = this;
            } else {
                last.behind = this;
            }
            lastInLine[link] = this;
        }

        void cross() {
            head = next(head, destination);
            events.at(events.now() + (head == destination ? cost.alone(bytes) : cost.latency()), this);
        }
    }
}
