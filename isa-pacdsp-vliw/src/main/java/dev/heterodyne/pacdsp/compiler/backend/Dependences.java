package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What each operation of a block has to wait for, and for how many packets. */
final class Dependences {
    /** Accesses are compared in pairs up to this many. Then one of them is made to wait for all before it. */
    private static final int MOST_PENDING = 96;

    record Edge(Node to, int latency) {}

    /** An operation in the graph. */
    static final class Node {
        final MachineOp op;
        final List<Edge> successors = new ArrayList<>();
        int waitingFor;
        int earliest;

        /** The packets from its issue to the end of the block, at the least. */
        int height;

        Node(MachineOp op) {
            this.op = op;
        }
    }

    private static final class History {
        final List<Node> readers = new ArrayList<>();

        @Nullable
        Node writer;

        int latency;
    }

    final List<Node> nodes = new ArrayList<>();

    private final Map<Object, History> histories = new HashMap<>();
    private final List<Node> pending = new ArrayList<>();
    private @Nullable Node barrier;

    Dependences(MachineBlock block) {

        for (MachineOp op : block.ops) {
            Node node = new Node(op);
            nodes.add(node);
            registers(node);
            Footprint footprint = op.footprint;
            if (footprint != null && footprint.area() == Footprint.Area.SPILLS) {
                spillSlot(node, footprint);
            } else if (footprint != null) {
                memory(node, footprint);
            }
        }
        for (Node node : nodes.reversed()) {
            node.height = node.op.opcode.isBranch() ? Opcode.DELAY_SLOTS + 1 : node.op.opcode.latency();
            for (Edge edge : node.successors) {
                node.height = Math.max(node.height, edge.latency + edge.to.height);
            }
        }
    }

    private static void order(@Nullable Node from, Node to, int latency) {
        if (from != null && from != to) {
            from.successors.add(new Edge(to, latency));
            to.waitingFor++;
        }
    }

    private void registers(Node node) {
        for (Mention mention : node.op.mentions) {
            if (!mention.atTarget && mention.role.isRead()) {
                read(node, mention.reg, mention.role == Role.ACCUMULATOR ? 1 : 0);
            }
        }
        for (Mention mention : node.op.mentions) {
            if (!mention.atTarget && mention.role.isWritten()) {
                write(node, mention.reg, node.op.latencyOf(mention));
            }
        }
    }

    private void spillSlot(Node node, Footprint slot) {
        if (slot.writes()) {
            write(node, slot.offset(), 1);
        } else {
            read(node, slot.offset(), 0);
        }
    }

    private void read(Node node, Object place, int delay) {
        History history = histories.computeIfAbsent(place, _ -> new History());
        order(history.writer, node, Math.max(1, history.latency - delay));
        history.readers.add(node);
    }

    /** A packet reads before it writes, so a write may share one with earlier reads. */
    private void write(Node node, Object place, int latency) {
        History history = histories.computeIfAbsent(place, _ -> new History());
        order(history.writer, node, Math.max(1, history.latency - latency + 1));
        for (Node reader : history.readers) {
            order(reader, node, 0);
        }
        history.readers.clear();
        history.writer = node;
        history.latency = latency;
    }

    private void memory(Node node, Footprint footprint) {
        boolean closes = pending.size() >= MOST_PENDING || footprint.area() == Footprint.Area.PROGRAM;
        order(barrier, node, 1);
        for (Node earlier : pending) {
            Footprint other = Objects.requireNonNull(earlier.op.footprint);

            if (closes || ((other.writes() || footprint.writes()) && other.mayOverlap(footprint))) {
                order(earlier, node, other.writes() ? 1 : 0);
            }
        }
        if (closes) {
            pending.clear();
            barrier = node;
        } else {
            pending.add(node);
        }
    }
}
