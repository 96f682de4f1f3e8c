package dev.heterodyne.ncube.node;

import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.ncube.isa.DataType;
import dev.heterodyne.ncube.isa.Flag;
import dev.heterodyne.ncube.isa.Operation;

/** What the instructions that compute yield, and the flags that they set (section 4.8.2). */
final class Calculations {
    /** A shift by more than this gives the same result and the same carry. */
    private static final int LONGEST_SHIFT = Integer.SIZE + 1;

    private final Emitter out;
    private final State state;
    private final Flags flags;
    /** The destination's. */
    private final DataType type;

    Calculations(Emitter out, State state, Flags flags, DataType type) {
        this.out = out;
        this.state = state;
        this.flags = flags;
        this.type = type;
    }

    /** An instruction that does not read its destination. */
    Instr unary(Operation operation, Instr source, DataType from) {
        return switch (operation) {
            case MOV -> source;
            case NEG ->
                type.isReal() ? flags.describe(out.op(Op.FNEG, source)) : sum(Op.SUB, out.i32(0), source, false);
            case NOT -> flags.describe(out.not(source));
            case SQT -> flags.describe(out.op(Op.FSQRT, source));
            case FFO -> {
                flags.describe(source);
                flags.set(Flag.N, false);
                yield out.op(Op.MIN_U, out.op(Op.CTZ, source), (long) Byte.SIZE * from.bytes);
            }
            default -> convert(source);
        };
    }

    /** The patent leaves open how a real becomes an integer. It is cut toward zero, and saturates. */
    private Instr convert(Instr source) {
        boolean fromReal = source.type().isFloat();
        if (type.isReal()) {
            return flags.describe(out.convert(fromReal ? Op.F_RESIZE : Op.S_TO_F, State.typeOf(type), source));
        }
        Instr result = flags.describe(fromReal ? out.convert(Op.F_TO_S, Type.I32, source) : state.fit(source, type));
        if (flags.wantsAny()) {
            noteExact(result, fromReal ? out.convert(Op.F_TO_S, Type.I64, source) : signed(source));
        }
        return result;
    }

    /** An instruction that modifies its destination, whose value is the target. */
    Instr binary(Operation operation, Instr source, Instr target) {
        if (type.isReal()) {
            return onReals(operation, source, target);
        }
        return switch (operation) {
            case ADD, ADC -> sum(Op.ADD, target, source, operation == Operation.ADC);
            case SUB, SBB -> sum(Op.SUB, target, source, operation == Operation.SBB);
            case SBR -> sum(Op.SUB, source, target, false);
            case MUL -> exactly(Op.MUL, target, source);
            case DIV -> exactly(Op.DIV_S, target, divisor(source));
            case DVR -> exactly(Op.DIV_S, source, divisor(target));
            case REM -> flags.describe(out.op(Op.REM_S, target, divisor(source)));
            case AND -> flags.describe(out.op(Op.AND, target, source));
            case OR -> flags.describe(out.op(Op.OR, target, source));
            case XOR -> flags.describe(out.op(Op.XOR, target, source));
            case SFT, SFA -> shift(target, source, operation == Operation.SFA);
            case ROT -> rotate(target, source);
            case ADCD, SBBD -> decimal(target, source, operation == Operation.ADCD ? Op.ADD : Op.SUB);
            default -> throw new IllegalArgumentException(operation + " modifies no integer");
        };
    }

    private Instr onReals(Operation operation, Instr source, Instr target) {
        Instr result = flags.describe(
                switch (operation) {
                    case ADD -> out.op(Op.FADD, target, source);
                    case SUB -> out.op(Op.FSUB, target, source);
                    case SBR -> out.op(Op.FSUB, source, target);
                    case MUL -> out.op(Op.FMUL, target, source);
                    case DIV -> out.op(Op.FDIV, target, source);
                    case DVR -> out.op(Op.FDIV, source, target);
                    case SGN -> source.isConstant(0) ? out.op(Op.FABS, target) : out.op(Op.COPYSIGN, target, source);
                    case REM -> remainder(target, source);
                    default -> throw new IllegalArgumentException(operation + " modifies no real");
                });
        if (operation == Operation.REM) {
            // Z tells that the remainder is complete, which here it always is.
            flags.set(Flag.Z, true);
        }
        return result;
    }

    private Instr remainder(Instr dividend, Instr divisor) {
        Instr bits = out.helper(Probes.REMAINDER, doubleBits(dividend), doubleBits(divisor));
        return resized(out.convert(Op.BITCAST, Type.F64, bits), dividend.type());
    }

    private Instr doubleBits(Instr real) {
        return out.convert(Op.BITCAST, Type.I64, resized(real, Type.F64));
    }

    private Instr resized(Instr real, Type to) {
        return real.type() == to ? real : out.convert(Op.F_RESIZE, to, real);
    }

    private Instr divisor(Instr word) {
        state.guard(Probes.Check.DIVISOR, out.op(Op.NE, word, 0), signed(word));
        return word;
    }

    private Instr signed(Instr word) {
        return out.convert(Op.SEXT, Type.I64, word);
    }

    private int bits() {
        return Byte.SIZE * type.bytes;
    }

    private Instr withoutSign(Instr word) {
        return out.op(Op.AND, word, (1L << bits()) - 1);
    }

    private Instr fitted(Instr wide) {
        return state.fit(out.convert(Op.NARROW, Type.I32, wide), type);
    }

    /** N is the sign of the true result, even if that did not fit. */
    private void noteExact(Instr result, Instr exact) {
        flags.set(Flag.V, out.op(Op.NE, signed(result), exact));
        flags.set(Flag.N, out.op(Op.LT_S, exact, 0));
    }

    private Instr exactly(Op op, Instr left, Instr right) {
        Instr result = flags.describe(state.fit(out.op(op, left, right), type));
        if (flags.wantsAny()) {
            noteExact(result, out.op(op, signed(left), signed(right)));
        }
        return result;
    }

    private Instr sum(Op op, Instr left, Instr right, boolean withCarry) {
        Instr carry = withCarry ? flags.number(Flag.C) : out.i32(0);
        Instr result = flags.describe(state.fit(out.op(op, out.op(op, left, right), carry), type));
        if (flags.wantsAny()) {
            noteExact(result, out.op(op, out.op(op, signed(left), signed(right)), signed(carry)));
            Instr natural = out.op(op, state.unsigned(withoutSign(left)), state.unsigned(withoutSign(right)));
            flags.set(Flag.C, isSet(out.op(op, natural, signed(carry)), bits()));
        }
        return result;
    }

    private Instr isSet(Instr value, int bit) {
        return out.op(Op.NE, out.op(Op.AND, value, 1L << bit), 0);
    }

    /** To the left if the count is positive. */
    private Instr shift(Instr target, Instr count, boolean arithmetic) {
        Op toRight = arithmetic ? Op.SHR_S : Op.SHR_U;
        Instr word = arithmetic ? target : withoutSign(target);
        if (!flags.wantsAny() && count.isConstant() && Math.abs(count.immediate()) < Integer.SIZE) {
            return state.fit(out.op(count.immediate() < 0 ? toRight : Op.SHL, word, Math.abs(count.immediate())), type);
        }
        Instr wide = arithmetic ? signed(word) : state.unsigned(word);
        Instr rightward = out.op(Op.LE_S, count, 0);
        Instr right = out.op(Op.MIN_S, out.op(Op.SUB, out.i32(0), count), LONGEST_SHIFT);
        Instr left = out.op(Op.SHL, wide, out.op(Op.MIN_S, count, LONGEST_SHIFT));
        Instr result = flags.describe(fitted(out.select(rightward, out.op(toRight, wide, right), left)));
        if (flags.wantsAny()) {
            Instr last = out.op(toRight, wide, out.op(Op.MAX_S, out.op(Op.ADD, right, -1), 0));
            flags.set(Flag.C, out.select(rightward, isSet(last, 0), isSet(left, bits())));
            if (arithmetic) {
                Instr whole = out.op(Op.SHL, wide, out.op(Op.MIN_S, count, Integer.SIZE));
                noteExact(result, out.select(rightward, signed(result), whole));
            }
        }
        return result;
    }

    /** Unlike a shift, to the left if the count is negative. */
    private Instr rotate(Instr target, Instr count) {
        // Copies of a byte or a halfword side by side rotate as each would alone.
        long copies = 0xffff_ffffL / ((1L << bits()) - 1);
        Instr word = out.op(Op.MUL, withoutSign(target), copies);
        Instr result = flags.describe(state.fit(out.op(Op.ROTL, word, out.op(Op.SUB, out.i32(0), count)), type));
        if (flags.wants(Flag.C)) {
            flags.set(Flag.C, out.select(out.op(Op.LE_S, count, 0), isSet(result, 0), isSet(result, bits() - 1)));
        }
        return result;
    }

    private Instr decimal(Instr target, Instr source, Op op) {
        Instr exact = out.op(op, out.op(op, fromDigits(target), fromDigits(source)), flags.number(Flag.C));
        Instr kept = out.op(Op.REM_U, out.op(Op.ADD, exact, 200), 100);
        Instr digits = out.op(Op.ADD, kept, out.op(Op.MUL, out.op(Op.DIV_U, kept, 10), 16 - 10));
        flags.describe(digits);
        flags.set(Flag.C, out.op(Op.NE, kept, exact));
        return state.fit(digits, type);
    }

    private Instr fromDigits(Instr digits) {
        Instr tens = out.op(Op.SHR_U, withoutSign(digits), 4);
        return out.op(Op.ADD, out.op(Op.MUL, tens, 10), out.op(Op.AND, digits, 0xf));
    }
}
