package dev.heterodyne.core.jvm;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Cuts a routine into pieces that each fit a method, as far outside its loops as it can. A variable that passes between
 * pieces lives in the frame: it is stored where it is set, and loaded in each node that reads it.
 */
final class Splitter {
    /** The JVM refuses methods over 65,535 bytes. Sizes here are upper bounds, so this leaves room for the entries. */
    static final int METHOD_BYTES = 60_000;

    private static final int NODE_BYTES = 2_000;

    /** The most that moving a scalar, or a vector, to or from the frame takes. */
    private static final int SCALAR_TRANSFER_BYTES = 40;

    private static final int VECTOR_TRANSFER_BYTES = 100;

    /** What a node may need beyond its own way out: two returns, and its share of the choice between entries. */
    private static final int CROSSING_BYTES = 48;

    private final Code code;
    private final List<List<Node>> pieces = new ArrayList<>();
    private int[] pieceOf = {};

    private Splitter(Code code) {
        this.code = code;
    }

    static boolean fits(Code code) {
        int size = 0;
        for (Node node : code.nodes) {
            size += node.size();
        }
        return size <= METHOD_BYTES;
    }

    /** The nodes of each piece. The first node of each chooses the entry. */
    static List<List<Node>> split(Code code) {
        if (fits(code)) {
            return List.of(code.nodes);
        }
        Splitter splitter = new Splitter(code);
        splitter.shortenNodes();
        Flow flow = new Flow(code, code.nodes, true);
        splitter.cut(flow);
        splitter.keepInFrame(flow);
        return splitter.connect();
    }

    private void shortenNodes() {
        List<Node> original = code.nodes;
        code.nodes = new ArrayList<>();
        for (Node node : original) {
            List<Statement> statements = node.statements;
            Node part = node;
            part.statements = new ArrayList<>();
            code.nodes.add(part);
            int size = 0;
            for (Statement statement : statements) {
                size += statement.size();
                if (size > NODE_BYTES) {
                    Node rest = code.node();
                    rest.takeExitFrom(part);
                    rest.loopDepth = part.loopDepth;
                    rest.unexpected = part.unexpected;
                    part.jumpTo(rest);
                    code.nodes.add(rest);
                    part = rest;
                    size = statement.size();
                }
                part.statements.add(statement);
            }
        }
    }

    private void cut(Flow flow) {
        List<Node> nodes = code.nodes;
        BitSet shared = new BitSet();
        for (Node node : nodes) {
            flow.addLiveIn(node, shared);
        }
        pieceOf = new int[code.nodeLimit()];
        for (int start = 0; start < nodes.size(); ) {
            int best = start + 1;
            int size = 0;
            for (int end = start; end < nodes.size(); end++) {
                size += worstSize(nodes.get(end), shared);
                if (size > METHOD_BYTES) {
                    break;
                }
                // Any cut is better than one that leaves a piece under a third full.
                if (end + 1 == nodes.size() || size < METHOD_BYTES / 3 || depthAt(end + 1) <= depthAt(best)) {
                    best = end + 1;
                }
            }
            for (Node node : nodes.subList(start, best)) {
                pieceOf[node.id] = pieces.size();
            }
            pieces.add(new ArrayList<>(nodes.subList(start, best)));
            start = best;
        }
    }

    private int depthAt(int cut) {
        return Math.min(code.nodes.get(cut - 1).loopDepth, code.nodes.get(cut).loopDepth);
    }

    /** A node's size if every variable that it shares with other nodes ends up in the frame. */
    private int worstSize(Node node, BitSet shared) {
        int size = node.size() + CROSSING_BYTES;
        BitSet held = new BitSet();
        for (Statement statement : node.statements) {
            size += transferBytes(missing(statement.operands, shared, held));
            if (statement.result != null && shared.get(statement.result.id())) {
                held.set(statement.result.id());
                size += transferBytes(List.of(statement.result));
            }
        }
        return size + transferBytes(missing(node.exitOperands(), shared, held));
    }

    private static int transferBytes(List<Value> variables) {
        int size = 0;
        for (Value variable : variables) {
            size += variable.form() instanceof Scalar ? SCALAR_TRANSFER_BYTES : VECTOR_TRANSFER_BYTES;
        }
        return size;
    }

    /** The operands that must be loaded, which from now on count as held. */
    private static List<Value> missing(Value[] operands, BitSet inFrame, BitSet held) {
        List<Value> missing = new ArrayList<>();
        for (Value operand : operands) {
            if (operand.isVariable() && inFrame.get(operand.id()) && !held.get(operand.id())) {
                held.set(operand.id());
                missing.add(operand);
            }
        }
        return missing;
    }

    private void keepInFrame(Flow flow) {
        BitSet crossing = new BitSet();
        for (Node node : code.nodes) {
            for (Node successor : node.successors) {
                if (pieceOf[successor.id] != pieceOf[node.id]) {
                    flow.addLiveIn(successor, crossing);
                }
            }
        }
        long[] homes = new long[code.variables.size()];
        for (int id = crossing.nextSetBit(0); id >= 0; id = crossing.nextSetBit(id + 1)) {
            int bytes = code.variables.get(id).form().bytes();
            homes[id] = code.reserve(bytes, bytes);
        }
        for (Node node : code.nodes) {
            List<Statement> statements = node.statements;
            node.statements = new ArrayList<>();
            code.resume(node);
            BitSet held = new BitSet();
            for (Statement statement : statements) {
                load(missing(statement.operands, crossing, held), homes);
                node.statements.add(statement);
                Value result = statement.result;
                if (result != null && crossing.get(result.id())) {
                    held.set(result.id());
                    result.form().store(code, code.inFrame(homes[result.id()]), result);
                }
            }
            load(missing(node.exitOperands(), crossing, held), homes);
        }
    }

    private void load(List<Value> variables, long[] homes) {
        for (Value variable : variables) {
            code.set(variable, variable.form().load(code, code.inFrame(homes[variable.id()])));
        }
    }

    /** Turns each edge between pieces into a return and an entry. */
    private List<List<Node>> connect() {
        List<List<Node>> entries = new ArrayList<>();
        for (int i = 0; i < pieces.size(); i++) {
            entries.add(new ArrayList<>());
        }
        entries.getFirst().add(code.nodes.getFirst());
        for (Node node : code.nodes) {
            List<Node> successors = new ArrayList<>(node.successors);
            for (int i = 0; i < successors.size(); i++) {
                Node target = successors.get(i);
                int piece = pieceOf[target.id];
                if (piece != pieceOf[node.id]) {
                    List<Node> known = entries.get(piece);
                    if (!known.contains(target)) {
                        known.add(target);
                    }
                    Node leave = code.node();
                    leave.continuation = (piece << Piece.ENTRY_BITS) | known.indexOf(target);
                    pieces.get(pieceOf[node.id]).add(leave);
                    successors.set(i, leave);
                }
            }
            node.successors = successors;
        }
        List<List<Node>> connected = new ArrayList<>();
        for (int i = 0; i < pieces.size(); i++) {
            code.nodes = new ArrayList<>();
            code.begin(code.node());
            code.select(Value.ENTRY, entries.get(i), 0, entries.get(i).size());
            code.nodes.addAll(pieces.get(i));
            connected.add(code.nodes);
        }
        return connected;
    }
}
