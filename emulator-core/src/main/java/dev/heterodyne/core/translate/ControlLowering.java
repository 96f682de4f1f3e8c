package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.jvm.Action;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Code.Integral;
import dev.heterodyne.core.jvm.Condition;
import dev.heterodyne.core.jvm.Node;
import dev.heterodyne.core.jvm.Scalar;
import dev.heterodyne.core.jvm.Test;
import dev.heterodyne.core.jvm.Value;
import dev.heterodyne.core.plan.Divergence;
import dev.heterodyne.core.plan.Schedule;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Branches, phis and masks: moves lanes from block to block as {@link Divergence} lays down. */
final class ControlLowering {
    private static final int NOWHERE = -1;

    private final Context context;
    private final Code code;
    private final Schedule schedule;
    private final Divergence divergence;
    private final Value present;
    private final Node[] nodes;

    /** For each block, the lanes that are waiting to run it. */
    private final Value[] masks;

    private final Map<Instr, Value[]> phis = new HashMap<>();

    /** Starts with the context's active lanes, which are all that there will be. */
    ControlLowering(Context context) {
        this.context = context;
        code = context.code;
        schedule = context.plan.subject().schedule();
        divergence = context.shapes.divergence();
        present = context.active;
        nodes = new Node[schedule.order().size()];
        masks = new Value[nodes.length];
        for (Block block : schedule.order()) {
            nodes[schedule.position(block)] = code.node();
            masks[schedule.position(block)] = code.variable(Scalar.LONG);
            for (Instr phi : block.phis()) {
                Value[] variables =
                        context.newVariables(phi.type(), context.shapes.of(phi).linear());
                phis.put(phi, variables);
                context.define(phi, variables);
            }
        }
        code.jump(nodes[0]);
    }

    void enter(Block block) {
        int position = schedule.position(block);
        code.setLoopDepth(schedule.loops().depth(block));
        code.begin(nodes[position]);
        context.forgetSpread();
        context.active = divergence.waitingAt(block).isEmpty() ? present : masks[position];
        if (divergence.mayBeEmpty(block)) {
            Node skip = code.node();
            Node body = code.node();
            code.branch(Condition.nonZero(context.active), body, skip);
            code.begin(skip);
            goOn(divergence.waitingAt(block), NOWHERE);
            code.begin(body);
        }
    }

    void leave(Block block) {
        List<Block> targets = block.successors();
        if (schedule.isLatch(block)) {
            poll(block.terminator());
            carry(block, targets.getFirst(), context.active);
            goOn(divergence.waitingAt(block), schedule.position(targets.getFirst()));
        } else if (divergence.parts(block)) {
            Value taken =
                    code.apply(Integral.AND, context.bits(block.terminator().arg(0)), context.active);
            carry(block, targets.get(0), taken);
            carry(block, targets.get(1), code.apply(Integral.XOR, taken, context.active));
            goOn(with(with(divergence.waitingAt(block), targets.get(0)), targets.get(1)), NOWHERE);
        } else if (targets.size() == 2) {
            Node[] edges = {code.node(), code.node()};
            code.branch(context.condition(block.terminator().arg(0)), edges[0], edges[1]);
            for (int i = 0; i < edges.length; i++) {
                code.begin(edges[i]);
                context.forgetSpread();
                follow(block, targets.get(i));
            }
        } else if (targets.size() == 1) {
            follow(block, targets.getFirst());
        }
    }

    private void poll(Instr backEdge) {
        Detour stopped = new Detour(code);
        Value request = code.compute(Scalar.INT, Action.STOP_REQUEST, Value.HOST);
        code.require(new Condition(Test.EQ, request, Value.of(0)), stopped.get());
        stopped.begin(true);
        code.perform(Site.ABORT, Site.of(backEdge, 0, null), Value.HOST);
        stopped.end();
    }

    private void follow(Block from, Block to) {
        carry(from, to, context.active);
        goOn(with(divergence.waitingAt(from), to), NOWHERE);
    }

    private BitSet with(BitSet positions, Block block) {
        BitSet more = (BitSet) positions.clone();
        more.set(schedule.position(block));
        return more;
    }

    /** Takes some lanes along an edge, leaving alone any that are already at its end. */
    private void carry(Block from, Block to, Value laneBits) {
        int position = schedule.position(to);
        boolean joins = divergence.waitingAt(from).get(position);
        List<Value[]> values = new ArrayList<>();
        for (Instr phi : to.phis()) {
            Value[] value = valueFor(phi, phi.incoming(from));
            Value[] old = variablesOf(phi);
            if (joins) {
                value = phi.type() == Type.I1
                        ? new Value[] {context.lanes.selectBits(laneBits, value[0], old[0])}
                        : context.lanes.select(new Value[] {laneBits}, value, old);
            } else if (schedule.isLatch(from)) {
                // It may be, or share its variable with, a phi that is about to change.
                value = value.clone();
                for (int i = 0; i < value.length; i++) {
                    value[i] = code.copyOf(value[i]);
                }
            }
            values.add(value);
        }
        for (int i = 0; i < values.size(); i++) {
            context.set(variablesOf(to.phis().get(i)), values.get(i));
        }
        code.set(masks[position], joins ? code.apply(Integral.OR, masks[position], laneBits) : laneBits);
    }

    private Value[] variablesOf(Instr phi) {
        return Objects.requireNonNull(phis.get(phi));
    }

    private Value[] valueFor(Instr phi, Instr incoming) {
        if (context.shapes.of(phi).linear()) {
            return new Value[] {context.scalar(incoming)};
        }
        return phi.type() == Type.I1 ? new Value[] {context.bits(incoming)} : context.vector(incoming);
    }

    /** Jumps to a loop's header, or else to the first block where lanes may wait, and says where none do. */
    private void goOn(BitSet occupied, int header) {
        int next = header == NOWHERE ? occupied.nextSetBit(0) : header;
        BitSet vacant =
                (BitSet) divergence.waitingAt(schedule.order().get(next)).clone();
        vacant.andNot(occupied);
        for (int position = vacant.nextSetBit(0); position >= 0; position = vacant.nextSetBit(position + 1)) {
            code.set(masks[position], Value.of(0L));
            for (Instr phi : schedule.order().get(position).phis()) {
                for (Value variable : variablesOf(phi)) {
                    code.set(variable, variable.form().filler(code));
                }
            }
        }
        code.jump(nodes[next]);
    }
}
