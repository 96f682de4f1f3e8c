package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.Opcode;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** LLVM's integer intrinsics, on one element of any width. */
final class IntegerIntrinsics {
    private final Emitter emit;
    private final Integers integers;

    IntegerIntrinsics(Emitter emit, Integers integers) {
        this.emit = emit;
        this.integers = integers;
    }

    /** The result, or null if there is no such intrinsic. The two-operand instructions count too, for reductions. */
    @Nullable
    Bits apply(String name, int resultWidth, Bits... args) {
        Bits x = args[0];
        return switch (name) {
            case "add" -> integers.apply(Opcode.ADD, x, args[1]);
            case "mul" -> integers.apply(Opcode.MUL, x, args[1]);
            case "and" -> integers.apply(Opcode.AND, x, args[1]);
            case "or" -> integers.apply(Opcode.OR, x, args[1]);
            case "xor" -> integers.apply(Opcode.XOR, x, args[1]);
            case "abs" -> extreme(Op.MAX_S, x, negate(x));
            case "smin" -> extreme(Op.MIN_S, x, args[1]);
            case "smax" -> extreme(Op.MAX_S, x, args[1]);
            case "umin" -> extreme(Op.MIN_U, x, args[1]);
            case "umax" -> extreme(Op.MAX_U, x, args[1]);
            case "scmp" -> order(Op.LT_S, x, args[1], resultWidth);
            case "ucmp" -> order(Op.LT_U, x, args[1], resultWidth);
            case "ctpop" -> count(Op.POPCOUNT, x);
            case "ctlz" -> count(Op.CLZ, x);
            case "cttz" -> count(Op.CTZ, x);
            case "bswap" -> reverse(x, 8);
            case "bitreverse" -> reverse(x, 1);
            case "fshl" -> funnel(true, x, args[1], args[2]);
            case "fshr" -> funnel(false, x, args[1], args[2]);
            case "uadd.sat" -> integers.apply(Opcode.ADD, x, extreme(Op.MIN_U, args[1], complement(x)));
            case "usub.sat" -> integers.apply(Opcode.SUB, x, extreme(Op.MIN_U, x, args[1]));
            case "sadd.sat" -> saturated(Opcode.ADD, x, args[1]);
            case "ssub.sat" -> saturated(Opcode.SUB, x, args[1]);
            default -> null;
        };
    }

    /** Whether an addition, a subtraction or a multiplication has a result that does not fit. */
    Instr overflows(Opcode opcode, boolean signed, Bits left, Bits right, Bits result) {
        if (opcode == Opcode.MUL) {
            int twice = 2 * left.width();
            Bits exact = integers.apply(
                    Opcode.MUL, integers.resize(left, twice, signed), integers.resize(right, twice, signed));
            return integers.compare(Op.NE, exact, integers.resize(result, twice, signed));
        }
        // A sum is below its first operand, and a difference above it, exactly if the second is negative.
        Op less = signed ? Op.LT_S : Op.LT_U;
        Instr backward =
                opcode == Opcode.ADD ? integers.compare(less, result, left) : integers.compare(less, left, result);
        return signed ? emit.op(Op.XOR, backward, integers.isNegative(right)) : backward;
    }

    private Bits saturated(Opcode opcode, Bits left, Bits right) {
        int width = left.width();
        Bits result = integers.apply(opcode, left, right);
        Bits least = integers.apply(Opcode.SHL, integers.constant(width, 1), width - 1L);
        Bits bound = integers.select(integers.isNegative(left), least, complement(least));
        return integers.select(overflows(opcode, true, left, right, result), bound, result);
    }

    private Bits negate(Bits value) {
        return integers.apply(Opcode.SUB, integers.constant(value.width(), 0), value);
    }

    private Bits complement(Bits value) {
        return integers.apply(Opcode.XOR, value, -1);
    }

    private Bits extreme(Op op, Bits left, Bits right) {
        boolean signed = op == Op.MIN_S || op == Op.MAX_S;
        if (left.isWide()) {
            Instr less = integers.compare(signed ? Op.LT_S : Op.LT_U, left, right);
            return op == Op.MIN_S || op == Op.MIN_U
                    ? integers.select(less, left, right)
                    : integers.select(less, right, left);
        }
        Instr result = emit.op(op, integers.register(left, signed), integers.register(right, signed));
        return integers.resize(Bits.of(result), left.width(), false);
    }

    private Bits order(Op less, Bits one, Bits other, int width) {
        Bits above = integers.resize(Bits.of(integers.compare(less, other, one)), width, false);
        return integers.select(integers.compare(less, one, other), integers.constant(width, -1), above);
    }

    private Bits count(Op op, Bits value) {
        int capacity = Math.max(32, value.capacity());
        Instr[] limbs = integers.resize(value, capacity, false).limbs();
        Type type = limbs[0].type();
        Instr total = emit.builder().constant(type, 0);
        for (int i = 0; i < limbs.length; i++) {
            // The limb nearest the end that is counted from comes last, and overrides the rest unless it is zero.
            Instr limb = limbs[op == Op.CTZ ? limbs.length - 1 - i : i];
            Instr own = emit.noteExtended(emit.builder().op(op, limb), 7, false);
            Instr sum = emit.op(Op.ADD, total, own);
            total = op == Op.POPCOUNT || i == 0 ? sum : emit.select(emit.op(Op.EQ, limb, 0), sum, own);
        }
        if (op == Op.CLZ) {
            total = emit.op(Op.SUB, total, capacity - value.width());
        } else if (op == Op.CTZ && capacity > value.width()) {
            total = emit.op(Op.MIN_U, total, value.width());
        }
        return integers.resize(Bits.of(total), value.width(), false);
    }

    /** Reverses the order of bits or of bytes, by swapping ever larger neighbours. */
    private Bits reverse(Bits value, int unit) {
        if (value.width() == 1) {
            return value;
        }
        Instr[] limbs = new Instr[value.limbs().length];
        for (int i = 0; i < limbs.length; i++) {
            Instr limb = value.limbs()[limbs.length - 1 - i];
            int half = limb.type().bits() / 2;
            for (int step = unit; step < half; step *= 2) {
                long lowOfEachPair = Long.divideUnsigned(-1, (1L << step) + 1);
                Instr raised = emit.op(Op.SHL, emit.op(Op.AND, limb, lowOfEachPair), step);
                limb = emit.op(Op.OR, raised, emit.op(Op.AND, emit.op(Op.SHR_U, limb, step), lowOfEachPair));
            }
            limbs[i] = emit.op(Op.ROTL, limb, half);
        }
        Bits whole = new Bits(value.capacity(), limbs);
        return integers.resize(integers.apply(Opcode.LSHR, whole, whole.width() - value.width()), value.width(), false);
    }

    private Bits funnel(boolean left, Bits high, Bits low, Bits count) {
        int width = high.width();
        if ((width == 32 || width == 64) && Arrays.equals(high.limbs(), low.limbs())) {
            Instr amount = emit.low(count.first());
            Instr leftward = left ? amount : emit.op(Op.SUB, emit.builder().i32(width), amount);
            return Bits.of(emit.op(Op.ROTL, high.first(), leftward));
        }
        Bits amount = Integer.bitCount(width) == 1
                ? integers.apply(Opcode.AND, count, width - 1L)
                : integers.apply(Opcode.UREM, count, width);
        Opcode forward = left ? Opcode.SHL : Opcode.LSHR;
        Opcode backward = left ? Opcode.LSHR : Opcode.SHL;
        Bits kept = integers.apply(forward, left ? high : low, amount);
        Bits rest = integers.apply(Opcode.SUB, integers.constant(width, width - 1L), amount);
        Bits other = left ? low : high;
        // Two steps, unless the amount is known not to be zero: no shift may be by the whole width.
        Bits entering = amount.first().isConstant() && !amount.first().isConstant(0)
                ? integers.apply(backward, other, integers.apply(Opcode.ADD, rest, 1))
                : integers.apply(backward, integers.apply(backward, other, 1), rest);
        return integers.apply(Opcode.OR, kept, entering);
    }
}
