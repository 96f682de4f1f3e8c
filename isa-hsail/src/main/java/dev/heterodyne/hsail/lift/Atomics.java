package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsa.QueueRecord;
import dev.heterodyne.hsa.Signal;
import dev.heterodyne.hsail.helper.Query;
import dev.heterodyne.hsail.helper.SignalAccess;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Orderings;
import dev.heterodyne.hsail.model.Segment;
import java.util.List;

/** Atomic operations on memory, on a queue's indices and on signals. */
final class Atomics {
    private Atomics() {}

    static void onMemory(Machine m, Instruction instruction) {
        int first = instruction.opcode() == Opcode.ATOMIC ? 1 : 0;
        Instr address = m.address(instruction.operand(first), instruction.segment());
        Instr[] sources = sources(m, instruction, first + 1);
        Instr old = instruction.segment() == Segment.FLAT
                ? Flat.access(
                        m, address, List.of(Space.GROUP), (space, at) -> update(m, instruction, space, at, sources))
                : update(m, instruction, instruction.segment().space(), address, sources);
        if (first == 1) {
            m.result(instruction, old);
        }
    }

    private static Instr[] sources(Machine m, Instruction instruction, int from) {
        Instr[] sources = new Instr[instruction.operands().size() - from];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = m.source(instruction, from + i);
        }
        return sources;
    }

    private static Instr update(Machine m, Instruction instruction, Space space, Instr address, Instr[] sources) {
        boolean signed = instruction.type().isSigned();
        Atomic.Kind kind = switch (instruction.spelling(Field.OPERATION)) {
            case "ld" -> Atomic.Kind.LOAD;
            case "st", "exch" -> Atomic.Kind.EXCHANGE;
            case "add" -> Atomic.Kind.ADD;
            case "sub" -> Atomic.Kind.SUB;
            case "and" -> Atomic.Kind.AND;
            case "or" -> Atomic.Kind.OR;
            case "xor" -> Atomic.Kind.XOR;
            case "min" -> signed ? Atomic.Kind.MIN_S : Atomic.Kind.MIN_U;
            case "max" -> signed ? Atomic.Kind.MAX_S : Atomic.Kind.MAX_U;
            default -> Atomic.Kind.COMPARE_EXCHANGE;
        };
        var atomic = new Atomic(space, kind, Orderings.of(instruction));
        return kind.operands() > sources.length
                ? wrap(m, atomic, instruction.spelling(Field.OPERATION).equals("wrapinc"), address, sources[0])
                : emit(m, atomic, instruction.type().carrier(), address, sources);
    }

    private static Instr emit(Machine m, Atomic atomic, Type type, Instr address, Instr[] sources) {
        Instr[] args = new Instr[1 + sources.length];
        args[0] = address;
        System.arraycopy(sources, 0, args, 1, sources.length);
        return m.ir.atomic(atomic, type, args);
    }

    /** The IR has no such operation, so it is a loop. A refused access gives zero, which is the first guess, and so ends it. */
    private static Instr wrap(Machine m, Atomic exchange, boolean upward, Instr address, Instr limit) {
        Block before = m.ir.block();
        Block loop = m.newBlock();
        Block after = m.newBlock();
        m.ir.jump(loop);
        m.ir.moveTo(loop);
        Instr guess = m.ir.phi(limit.type());
        Instr next = upward
                ? m.select(m.op(Op.LT_U, guess, limit), m.op(Op.ADD, guess, 1), m.like(limit, 0))
                : m.op(Op.MIN_U, m.op(Op.SUB, guess, 1), limit);
        Instr old = m.ir.atomic(exchange, limit.type(), address, guess, next);
        guess.addIncoming(before, m.like(limit, 0));
        guess.addIncoming(loop, old);
        m.ir.branch(m.op(Op.EQ, old, guess), after, loop);
        m.ir.moveTo(after);
        return old;
    }

    static void onQueue(Machine m, Instruction instruction) {
        Opcode opcode = instruction.opcode();
        Atomic.Kind kind = switch (opcode) {
            case ADDQUEUEWRITEINDEX -> Atomic.Kind.ADD;
            case CASQUEUEWRITEINDEX -> Atomic.Kind.COMPARE_EXCHANGE;
            case LDQUEUEREADINDEX, LDQUEUEWRITEINDEX -> Atomic.Kind.LOAD;
            default -> Atomic.Kind.EXCHANGE;
        };
        int first = kind == Atomic.Kind.EXCHANGE ? 0 : 1;
        int index = opcode == Opcode.LDQUEUEREADINDEX || opcode == Opcode.STQUEUEREADINDEX
                ? QueueRecord.READ_INDEX_AT
                : QueueRecord.WRITE_INDEX_AT;
        var atomic = new Atomic(Space.GLOBAL, kind, new Ordering(Orderings.order(instruction), Ordering.Scope.SYSTEM));
        Instr old = emit(
                m,
                atomic,
                Type.I64,
                m.op(Op.ADD, m.address(instruction.operand(first), Segment.GLOBAL), index),
                sources(m, instruction, first + 1));
        if (first == 1) {
            m.result(instruction, old);
        }
        m.lifter.meets = true;
    }

    static void onSignal(Machine m, Instruction instruction) {
        int first = instruction.opcode() == Opcode.SIGNAL ? 1 : 0;
        String operation = instruction.spelling(Field.OPERATION);
        Instr[] operands = sources(m, instruction, first);
        var access = new SignalAccess(
                switch (operation) {
                    case "st", "exch" -> Signal.Update.EXCHANGE;
                    case "cas" -> Signal.Update.COMPARE_EXCHANGE;
                    case "add" -> Signal.Update.ADD;
                    case "sub" -> Signal.Update.SUBTRACT;
                    case "and" -> Signal.Update.AND;
                    case "or" -> Signal.Update.OR;
                    case "xor" -> Signal.Update.XOR;
                    default -> Signal.Update.NONE;
                },
                m.ir.location());
        Instr value = operation.startsWith("wait")
                ? await(m, access, operation.substring(operation.indexOf('_') + 1), operands)
                : m.call(access, operands);
        if (first == 1) {
            m.result(instruction, value);
        }
        m.lifter.meets = true;
    }

    /** The operands are the signal, the value to compare with, and perhaps a timeout. */
    private static Instr await(Machine m, SignalAccess load, String condition, Instr[] operands) {
        Instr start = operands.length > 2 ? m.call(new Query(Opcode.CLOCK)) : null;
        Block loop = m.newBlock();
        Block after = m.newBlock();
        m.ir.jump(loop);
        m.ir.moveTo(loop);
        Instr value = m.call(load, operands[0]);
        Instr over = switch (condition) {
            case "eq" -> m.op(Op.EQ, value, operands[1]);
            case "ne" -> m.op(Op.NE, value, operands[1]);
            case "lt" -> m.op(Op.LT_S, value, operands[1]);
            default -> m.op(Op.LE_S, operands[1], value);
        };
        if (start != null) {
            over = m.op(Op.OR, over, m.op(Op.LE_U, operands[2], m.op(Op.SUB, m.call(new Query(Opcode.CLOCK)), start)));
        }
        m.ir.branch(over, after, loop);
        m.ir.moveTo(after);
        return value;
    }
}
