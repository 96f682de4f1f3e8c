package dev.heterodyne.ncube.dsm;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.interconnect.EventQueue;
import dev.heterodyne.interconnect.Network;
import dev.heterodyne.ncube.cube.Accounts;
import dev.heterodyne.ncube.cube.CubeModel;

/**
 * Messages between the nodes' system software, which handles one at a time on each node. That time is not taken from a
 * group that runs there meanwhile.
 */
public final class Messenger {
    private static final int HEADER_BYTES = 16;

    private final CubeModel model;
    private final EventQueue events;
    private final Network network;
    private final Accounts accounts;
    private final long[] freeAt;

    public Messenger(CubeModel model, EventQueue events, Accounts accounts) {
        this.model = model;
        this.events = events;
        this.accounts = accounts;
        network = model.topology().connect(model.nodes(), model.link(), events);
        freeAt = new long[model.nodes()];
    }

    /** A node needs no message to reach itself, only a look. */
    public void send(Location line, int from, int to, int bytes, Runnable onReceipt) {
        if (from == to) {
            events.at(occupy(from, model.pollTime()), onReceipt);
            return;
        }
        long sentAt = occupy(from, model.sendTime());
        events.at(
                sentAt,
                () -> network.send(from, to, HEADER_BYTES + (long) bytes, () -> {
                    accounts.delivered(line, from, to, HEADER_BYTES + (long) bytes, sentAt, events.now());
                    events.at(occupy(to, model.receiveTime()), onReceipt);
                }));
    }

    private long occupy(int node, long time) {
        freeAt[node] = Math.max(freeAt[node], events.now()) + time;
        return freeAt[node];
    }
}
