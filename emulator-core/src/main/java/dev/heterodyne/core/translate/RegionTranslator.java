package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.jvm.Action;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Condition;
import dev.heterodyne.core.jvm.Host;
import dev.heterodyne.core.jvm.Link;
import dev.heterodyne.core.jvm.Node;
import dev.heterodyne.core.jvm.Piece;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.core.jvm.Routine;
import dev.heterodyne.core.jvm.Scalar;
import dev.heterodyne.core.jvm.Value;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns a region of a processor's code into one method. In such a function each slot is a field of the processor, an
 * access has been checked by the code before it, and the result is a constant. Its blocks are in the order of their
 * layout, and none comes before one that dominates it.
 */
public final class RegionTranslator {
    private static final Action LOAD_FENCE = Action.virtual("jdk/internal/misc/Unsafe", "loadFence", "()V", true);

    private final Code code = new Code(0);
    private final ScalarLowering scalars = new ScalarLowering(code);
    private final String owner;
    private final List<String> fields;
    private final Node[] nodes;
    private final @Nullable Value[] values;
    private final IdentityHashMap<Probe, Value> probes = new IdentityHashMap<>();

    private RegionTranslator(Function region, Class<? extends Host> processor, List<String> fields) {
        owner = internalName(processor);
        this.fields = fields;
        nodes = new Node[region.blockLimit()];
        values = new Value[region.instrLimit()];
    }

    /** Null if the region is too large. */
    public static @Nullable Piece translate(Function region, Class<? extends Host> processor, List<String> fields) {
        return new RegionTranslator(region, processor, fields).run(region);
    }

    private static String internalName(Class<?> type) {
        return type.getName().replace('.', '/');
    }

    private @Nullable Piece run(Function region) {
        for (Block block : region.blocks()) {
            nodes[block.id()] = code.node();
            for (Instr phi : block.phis()) {
                values[phi.id()] = code.variable(Context.formOf(phi.type()));
            }
        }
        code.perform(Action.narrowHost(owner));
        code.jump(nodes[region.entry().id()]);
        for (Block block : region.blocks()) {
            code.begin(nodes[block.id()]);
            for (Instr instr : block.body()) {
                lower(instr);
            }
        }
        return Routine.region(code);
    }

    private Value valueOf(Instr value) {
        return value.isConstant()
                ? Context.formOf(value.type()).constant(value.immediate())
                : Objects.requireNonNull(values[value.id()]);
    }

    private Value[] operandsOf(Instr instr) {
        Value[] operands = new Value[instr.argCount()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = valueOf(instr.arg(i));
        }
        return operands;
    }

    private void lower(Instr instr) {
        Value[] operands = operandsOf(instr);
        switch (instr.op()) {
            case SET ->
                code.perform(
                        Action.field(owner, fields.get((int) instr.immediate()), true, true), Value.HOST, operands[0]);
            case STORE -> CellAccess.store(code, instr.cell(), operands[0], operands[1]);
            case FENCE -> {
                if (instr.ordering().order() == Ordering.Order.ACQUIRE) {
                    code.perform(LOAD_FENCE, RawMemory.ACCESSOR);
                } else {
                    RawMemory.fence(code);
                }
            }
            case JUMP -> jump(instr.block(), instr.blocks().getFirst());
            case BRANCH ->
                branch(
                        instr.arg(0),
                        nodes[instr.blocks().get(0).id()],
                        nodes[instr.blocks().get(1).id()]);
            case RETURN -> code.finishWith((int) instr.arg(0).immediate());
            default -> values[instr.id()] = compute(instr, operands);
        }
    }

    private Value compute(Instr instr, Value[] operands) {
        Scalar form = Context.formOf(instr.type());
        return switch (instr.op()) {
            case GET ->
                code.compute(form, Action.field(owner, fields.get((int) instr.immediate()), false, false), Value.HOST);
            case LOAD -> CellAccess.load(code, instr.cell(), operands[0]);
            case ATOMIC -> {
                String name = form == Scalar.INT ? "compareAndExchangeInt" : "compareAndExchangeLong";
                Action exchange = RawMemory.effect(name, form.descriptor().repeat(2), form.descriptor());
                yield code.compute(
                        form, exchange, RawMemory.ACCESSOR, Value.NULL, operands[0], operands[1], operands[2]);
            }
            case PROBE ->
                instr.probe() instanceof Link link
                        ? code.compute(
                                form,
                                Action.CALL_REGION,
                                Value.object(link, Link.class.descriptorString()),
                                operands[0],
                                operands[1])
                        : code.compute(
                                form, Translator.FIRE, probeOf(instr.probe()), Value.HOST, operands[0], operands[1]);
            case SELECT -> code.choose(conditionOf(instr.arg(0)), operands[1], operands[2]);
            default ->
                instr.op().isComparison()
                        ? code.choose(conditionOf(instr), Value.of(1), Value.of(0))
                        : scalars.compute(instr.op(), instr.type(), operands);
        };
    }

    private Value probeOf(Probe probe) {
        Value value = probes.get(probe);
        if (value == null) {
            value = Value.object(probe, "L" + Translator.PROBE + ";");
            probes.put(probe, value);
        }
        return value;
    }

    private Condition conditionOf(Instr test) {
        return test.op().isComparison()
                ? ScalarLowering.condition(test.op(), valueOf(test.arg(0)), valueOf(test.arg(1)))
                : Condition.nonZero(valueOf(test));
    }

    /** Only a jump leads to a block with phis. One of them may be the operand of another. */
    private void jump(Block from, Block to) {
        List<Value> incoming = new ArrayList<>();
        for (Instr phi : to.phis()) {
            Instr source = phi.incoming(from);
            incoming.add(source.op() == Op.PHI && !source.equals(phi) ? code.copyOf(valueOf(source)) : valueOf(source));
        }
        for (int i = 0; i < incoming.size(); i++) {
            code.set(valueOf(to.phis().get(i)), incoming.get(i));
        }
        code.jump(nodes[to.id()]);
    }

    private void branch(Instr test, Node ifTrue, Node ifFalse) {
        if (test.op() == Op.XOR && test.arg(1).isConstant(1)) {
            branch(test.arg(0), ifFalse, ifTrue);
        } else if (test.op() == Op.AND || test.op() == Op.OR) {
            Node second = code.node();
            branch(test.arg(0), test.op() == Op.AND ? second : ifTrue, test.op() == Op.AND ? ifFalse : second);
            code.begin(second);
            branch(test.arg(1), ifTrue, ifFalse);
        } else {
            code.branch(conditionOf(test), ifTrue, ifFalse);
        }
    }
}
