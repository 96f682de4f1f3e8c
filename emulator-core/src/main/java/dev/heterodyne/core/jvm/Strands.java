package dev.heterodyne.core.jvm;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Runs one body for several strands in turn, on one thread. Each runs to its next yield before any passes one.
 *
 * <p>A variable that lives across a yield has a home in the strand's state: it is stored wherever it is set, and loaded
 * on resuming only if it is read before the next yield. Strands that yield at different places, or finish early, come
 * to no harm, since each has its own position.
 */
public final class Strands {
    private static final int FINISHED = -1;
    private static final int STATE_ALIGNMENT = 64;

    private final Code code;
    private final List<Counter> counters;
    private final Node setUp;
    private final Node round;
    private final List<Node> heads = new ArrayList<>();
    private final List<Value> indices = new ArrayList<>();
    private final Node start;

    /**
     * One of the nested loops that go through the strands. It runs at least once.
     *
     * @param most what the limit cannot exceed
     */
    public record Counter(Value limit, int most, int step) {}

    /**
     * Begins the body. What the current node sets, now or later, is shared by all strands, and the body must not set it.
     *
     * @param counters outermost first
     */
    public Strands(Code code, List<Counter> counters) {
        this.code = code;
        this.counters = counters;
        setUp = code.current();
        round = code.node();
        code.fallInto(round);
        for (Counter counter : counters) {
            indices.add(counter.most() <= counter.step() ? Value.of(0) : code.copyOf(Value.of(0)));
            heads.add(code.node());
            code.fallInto(heads.getLast());
        }
        start = code.node();
        code.fallInto(start);
    }

    /** Where a counter has got to. */
    public Value index(int counter) {
        return indices.get(counter);
    }

    /** Ends the routine. The strands that get to the current node are finished. */
    public void finish() {
        Node end = code.current();
        Node next = code.node();
        code.setLoopDepth(0);
        code.finish();
        // The counters have no use yet that would keep them.
        List<Value> counting = new ArrayList<>(indices);
        for (Counter counter : counters) {
            counting.add(counter.limit());
        }
        Pruner.run(code, counting.toArray(new Value[0]));
        List<Node> yields = new ArrayList<>();
        for (Node node : code.nodes) {
            if (node.exit == Node.Exit.YIELD) {
                yields.add(node);
            }
        }
        if (yields.isEmpty()) {
            code.fallInto(next);
            advance();
        } else {
            interleave(yields, end, next);
        }
        code.finish();
    }

    /** Goes to the next strand, or past the last into a new node. */
    private void advance() {
        for (int i = counters.size() - 1; i >= 0; i--) {
            Value index = indices.get(i);
            if (!index.isLiteral()) {
                Node done = code.node();
                code.set(index, code.add(index, counters.get(i).step()));
                code.branch(new Condition(Test.LT, index, counters.get(i).limit()), heads.get(i), done);
                code.begin(done);
            }
        }
    }

    private void interleave(List<Node> yields, Node end, Node next) {
        BitSet kept = keptAcross(yields);
        Flow withinRounds = new Flow(code, code.nodes, false);
        int[] homes = new int[code.variables.size()];
        int stateBytes = layOut(kept, homes);
        long count = 1;
        for (Counter counter : counters) {
            count *= Math.ceilDiv(counter.most(), counter.step());
        }
        long states = code.reserve(stateBytes * count, STATE_ALIGNMENT);
        Value state = code.variable(Scalar.LONG);
        storeWhereSet(kept, homes, state);

        // The first round starts every strand. There is another as long as any strand yielded.
        code.resume(setUp);
        Value started = code.copyOf(Value.of(0));
        code.resume(round);
        Value yielded = code.copyOf(Value.of(0));
        code.set(state, code.inFrame(states));
        code.resume(end);
        Scalar.INT.store(code, state, Value.of(FINISHED));
        code.jump(next);

        List<Node> all = code.nodes;
        int startAt = all.indexOf(start);
        code.nodes = new ArrayList<>(all.subList(0, startAt));
        code.resume(heads.getLast());
        code.require(new Condition(Test.LT, Value.of(0), started), start);
        Value position = Scalar.INT.load(code, state);
        code.require(new Condition(Test.NE, position, Value.of(FINISHED)), next);
        List<Node> resumptions = new ArrayList<>();
        for (int i = 0; i < yields.size(); i++) {
            resumptions.add(code.node());
        }
        code.select(position, resumptions, 0, yields.size());
        int number = 0;
        for (Node node : all.subList(startAt, all.size())) {
            code.nodes.add(node);
            if (node.exit == Node.Exit.YIELD) {
                Node after = node.successors.getFirst();
                code.resume(node);
                Scalar.INT.store(code, state, Value.of(number));
                code.set(yielded, Value.of(1));
                code.jump(next);
                code.begin(resumptions.get(number++));
                for (int id : withinRounds.liveIn(after)) {
                    if (kept.get(id)) {
                        Value variable = code.variables.get(id);
                        code.set(variable, variable.form().load(code, code.add(state, homes[id])));
                    }
                }
                code.jump(after);
            }
        }

        Node done = code.node();
        code.begin(next);
        code.set(state, code.add(state, stateBytes));
        advance();
        code.set(started, Value.of(1));
        code.branch(Condition.nonZero(yielded), round, done);
        code.begin(done);
    }

    /** The strands' own variables that are live across a yield. */
    private BitSet keptAcross(List<Node> yields) {
        BitSet kept = new BitSet();
        Flow flow = new Flow(code, code.nodes, true);
        for (Node node : yields) {
            flow.addLiveIn(node.successors.getFirst(), kept);
        }
        for (int id : flow.liveIn(start)) {
            kept.clear(id);
        }
        return kept;
    }

    /** Gives each kept variable its home, after the position, and returns the size of a state. */
    private int layOut(BitSet kept, int[] homes) {
        int size = Integer.BYTES;
        int alignment = Integer.BYTES;
        for (int bytes = 1; bytes <= STATE_ALIGNMENT; bytes *= 2) {
            for (int id = kept.nextSetBit(0); id >= 0; id = kept.nextSetBit(id + 1)) {
                if (code.variables.get(id).form().bytes() == bytes) {
                    homes[id] = (size + bytes - 1) & -bytes;
                    size = homes[id] + bytes;
                    alignment = Math.max(alignment, bytes);
                }
            }
        }
        return (size + alignment - 1) & -alignment;
    }

    private void storeWhereSet(BitSet kept, int[] homes, Value state) {
        for (Node node : code.nodes) {
            List<Statement> statements = node.statements;
            node.statements = new ArrayList<>();
            code.resume(node);
            for (Statement statement : statements) {
                node.statements.add(statement);
                Value result = statement.result;
                if (result != null && kept.get(result.id())) {
                    result.form().store(code, code.add(state, homes[result.id()]), result);
                }
            }
        }
    }
}
