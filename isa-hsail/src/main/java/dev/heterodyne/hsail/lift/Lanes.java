package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.helper.Meeting;
import dev.heterodyne.hsail.helper.Wavefronts;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Linkable;
import dev.heterodyne.hsail.model.Operand;
import java.util.List;
import java.util.Objects;

/** The instructions that a wavefront's active lanes carry out together. */
final class Lanes {
    private static final int LANE_BITS = Integer.numberOfTrailingZeros(Wavefronts.SIZE);

    private Lanes() {}

    static void lift(Machine m, Instruction instruction) {
        switch (instruction.opcode()) {
            case ACTIVELANECOUNT -> m.result(instruction, count(m, ballot(m, m.typedSource(instruction, 1))));
            case ACTIVELANEID ->
                m.result(
                        instruction,
                        count(
                                m,
                                m.op(
                                        Op.AND,
                                        ballot(m, m.ir.bool(true)),
                                        m.op(Op.SUB, m.op(Op.SHL, m.ir.i64(1), m.item()), 1))));
            case ACTIVELANEMASK -> {
                Instr mask = ballot(m, m.typedSource(instruction, 1));
                List<Operand> parts = instruction.operand(0).parts();
                for (int i = 0; i < parts.size(); i++) {
                    m.write(parts.get(i), i == 0 ? mask : m.ir.i64(0));
                }
            }
            case ACTIVELANEPERMUTE -> permute(m, instruction);
            case WAVEBARRIER -> {
                Instr words = m.ir.addressOf(Objects.requireNonNull(m.lifter.footprint.waveWords()));
                synchronize(m, Meeting.Kind.LANES, m.op(Op.ADD, words, m.op(Op.MUL, wavefront(m), Integer.BYTES)));
            }
            case LDF -> m.result(instruction, fbarrier(m, instruction.operand(1)));
            case INITFBAR, RELEASEFBAR -> m.call(Meeting.RESET, fbarrier(m, instruction.operand(0)));
            case JOINFBAR -> m.meet(Meeting.Kind.JOIN, fbarrier(m, instruction.operand(0)));
            case LEAVEFBAR -> synchronize(m, Meeting.Kind.LEAVE, fbarrier(m, instruction.operand(0)));
            case ARRIVEFBAR -> synchronize(m, Meeting.Kind.ARRIVE, fbarrier(m, instruction.operand(0)));
            default -> synchronize(m, Meeting.Kind.WAIT, fbarrier(m, instruction.operand(0)));
        }
    }

    static Instr wavefront(Machine m) {
        return m.op(Op.SHR_U, m.item(), LANE_BITS);
    }

    /** An fbarrier's value is its address in the group segment. */
    private static Instr fbarrier(Machine m, Operand operand) {
        return operand instanceof Operand.Reference reference
                ? m.addressOf((Linkable) reference.target())
                : m.read(operand, Type.I32);
    }

    /** The exchanges change nothing. They show a checker what the meeting orders, in terms that it knows. */
    private static void synchronize(Machine m, Meeting.Kind kind, Instr word) {
        var exchange = new Atomic(
                Space.GROUP,
                Atomic.Kind.EXCHANGE,
                new Ordering(Ordering.Order.ACQUIRE_RELEASE, Ordering.Scope.WORK_GROUP));
        m.ir.atomic(exchange, Type.I32, word, m.ir.i32(0));
        m.meet(kind, word);
        if (kind == Meeting.Kind.WAIT || kind == Meeting.Kind.LANES) {
            m.ir.atomic(exchange, Type.I32, word, m.ir.i32(0));
        }
    }

    private static Instr ballot(Machine m, Instr vote) {
        m.meet(Meeting.Kind.LANES, vote);
        return m.call(Meeting.BALLOT, m.item());
    }

    private static Instr count(Machine m, Instr mask) {
        return m.as(Type.I32, m.op(Op.POPCOUNT, mask));
    }

    private static void permute(Machine m, Instruction instruction) {
        Instr[] words = m.words(instruction.operand(1), instruction.type());
        Instr[] identity = m.words(instruction.operand(3), instruction.type());
        Instr lane = m.count(instruction, 2);
        Instr useIdentity = m.read(instruction.operand(4), Type.I1);
        for (int i = 0; i < words.length; i++) {
            m.meet(Meeting.Kind.LANES, words[i]);
            Instr absent = m.op(Op.EQ, m.op(Op.AND, m.op(Op.SHR_U, m.call(Meeting.ACTIVE, m.item()), lane), 1), 0);
            words[i] = m.select(
                    m.op(Op.OR, useIdentity, absent),
                    identity[i],
                    m.as(words[i].type(), m.call(Meeting.PEEK, m.item(), lane)));
        }
        m.writeWords(instruction.operand(0), words);
    }
}
