package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.helper.FloatOperation;
import dev.heterodyne.hsail.helper.Transcendental;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.real.Binary;
import dev.heterodyne.hsail.real.Rounding;

/**
 * Floating-point arithmetic. What rounds to nearest and has no exceptions to report is IR, which can be vectorized; the
 * rest calls a {@link FloatOperation}. An f16 is computed as an f32, which has the precision to round twice.
 */
final class Floats {
    private Floats() {}

    static Instr value(Machine m, Instruction instruction, Instr[] args) {
        DataType type = instruction.type().element();
        Opcode opcode = instruction.opcode();
        Rounding rounding = Rounding.NEAR;
        boolean inexact = false;
        switch (opcode) {
            case ABS, NEG, COPYSIGN -> {
                return sign(m, opcode, type, args);
            }
            case NSIN, NCOS, NEXP2, NLOG2 -> {
                return m.as(Type.F32, m.call(new Transcendental(opcode), args[0]));
            }
            case NSQRT, NRSQRT, NRCP, NFMA -> {
                return nearest(m, instruction, args);
            }
            case FLOOR -> rounding = Rounding.DOWN;
            case CEIL -> rounding = Rounding.UP;
            case TRUNC -> rounding = Rounding.ZERO;
            case RINT, MIN, MAX -> {}
            default -> {
                rounding = m.rounding(instruction);
                inexact = rounding != Rounding.NEAR
                        || (type == DataType.F16 && (args.length == 3 || opcode == Opcode.FRACT));
            }
        }
        return inexact || m.lifter.exceptions.matter()
                ? m.as(type.carrier(), exactly(m, instruction, rounding, args))
                : nearest(m, instruction, args);
    }

    /** Gives the result's bits. */
    static Instr exactly(Machine m, Instruction instruction, Rounding rounding, Instr... args) {
        return m.call(new FloatOperation(instruction, rounding, m.lifter.exceptions, m.ir.location()), args);
    }

    private static Instr sign(Machine m, Opcode opcode, DataType type, Instr[] args) {
        if (type != DataType.F16) {
            return m.op(opcode == Opcode.ABS ? Op.FABS : opcode == Opcode.NEG ? Op.FNEG : Op.COPYSIGN, args);
        }
        long sign = Binary.HALF.sign;
        Instr magnitude = m.op(Op.AND, args[0], sign - 1);
        return opcode == Opcode.ABS
                ? magnitude
                : m.op(Op.OR, magnitude, m.op(Op.AND, opcode == Opcode.NEG ? m.ir.not(args[0]) : args[1], sign));
    }

    private static Instr nearest(Machine m, Instruction instruction, Instr[] sources) {
        DataType type = instruction.type().element();
        Instr[] args = new Instr[sources.length];
        for (int i = 0; i < args.length; i++) {
            args[i] = operand(m, instruction, type, sources[i]);
        }
        Instr a = args[0];
        Instr result = switch (instruction.opcode()) {
            case ADD -> m.op(Op.FADD, args);
            case SUB -> m.op(Op.FSUB, args);
            case MUL -> m.op(Op.FMUL, args);
            case DIV -> m.op(Op.FDIV, args);
            case FMA, MAD, NFMA -> m.op(Op.FMA, args);
            case SQRT, NSQRT -> m.op(Op.FSQRT, args);
            case NRCP -> m.op(Op.FDIV, m.ir.real(a.type(), 1), a);
            case NRSQRT -> m.op(Op.FDIV, m.ir.real(a.type(), 1), m.op(Op.FSQRT, a));
            case FLOOR -> m.op(Op.FLOOR, args);
            case CEIL -> m.op(Op.CEIL, args);
            case TRUNC -> m.op(Op.TRUNC, args);
            case RINT -> m.op(Op.RINT, args);
            case FRACT -> fraction(m, type, a);
            case MIN, MAX ->
                m.select(
                        m.op(Op.OR, isSignalling(m, type, sources[0]), isSignalling(m, type, sources[1])),
                        m.op(Op.FADD, args),
                        extreme(m, instruction.opcode() == Opcode.MIN, a, args[1]));
            default -> throw new IllegalArgumentException(instruction.name() + " is no arithmetic");
        };
        return result(m, instruction, type, result);
    }

    /** A source as an F32 or F64, flushed if the instruction says so. */
    static Instr operand(Machine m, Instruction instruction, DataType type, Instr source) {
        Instr value = instruction.has(Field.FTZ) ? flushed(m, type, source) : source;
        return type == DataType.F16 ? m.ir.convert(Op.HALF_TO_F, Type.F32, value) : value;
    }

    /** The reverse. */
    static Instr result(Machine m, Instruction instruction, DataType type, Instr real) {
        Instr value = type == DataType.F16 ? m.ir.convert(Op.F_TO_HALF, Type.I32, real) : real;
        return instruction.has(Field.FTZ) ? flushed(m, type, value) : value;
    }

    private static Instr flushed(Machine m, DataType type, Instr value) {
        Binary format = Binary.ofBytes(type.bytes());
        if (value.isConstant()) {
            return m.like(value, format.flushed(value.immediate()));
        }
        Instr bits = m.bits(value);
        return m.as(
                value.type(),
                m.select(m.op(Op.EQ, m.op(Op.AND, bits, format.infinity), 0), m.op(Op.AND, bits, format.sign), bits));
    }

    static Instr magnitude(Machine m, DataType type, Instr value) {
        return m.op(Op.AND, m.bits(value), Binary.ofBytes(type.bytes()).sign - 1);
    }

    private static Instr isSignalling(Machine m, DataType type, Instr value) {
        Binary format = Binary.ofBytes(type.bytes());
        return m.op(Op.LT_U, m.op(Op.SUB, magnitude(m, type, value), format.infinity + 1), format.quietBit - 1);
    }

    /** Of two zeros, the negative one is the lesser. */
    private static Instr extreme(Machine m, boolean least, Instr a, Instr b) {
        Instr merged = m.as(a.type(), m.op(least ? Op.OR : Op.AND, m.bits(a), m.bits(b)));
        return m.select(m.op(Op.FEQ, a, b), merged, m.op(least ? Op.FMIN : Op.FMAX, a, b));
    }

    private static Instr fraction(Machine m, DataType type, Instr a) {
        Binary format = Binary.ofBytes(type.bytes());
        Instr difference = m.op(Op.FSUB, a, m.op(Op.FLOOR, a));
        Instr capped = m.select(m.op(Op.FEQ, difference, format.one), m.like(a, format.one - 1), difference);
        Instr extreme = m.op(Op.OR, m.op(Op.FEQ, a, 0), m.op(Op.FEQ, m.op(Op.FABS, a), format.infinity));
        return m.select(extreme, m.op(Op.COPYSIGN, m.like(a, 0), a), capped);
    }
}
