package dev.heterodyne.compiler.lower;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.Arrays;

/** Arithmetic on numbers of several whole I64 limbs, the lowest first. */
final class WideIntegers {
    private final Emitter emit;
    private final Builder builder;

    WideIntegers(Emitter emit) {
        this.emit = emit;
        builder = emit.builder();
    }

    Instr[] apply(Op op, Instr[] left, Instr[] right) {
        return switch (op) {
            case ADD, SUB -> carrying(op, left, right);
            case MUL -> multiply(left, right);
            case DIV_U, REM_U -> divide(left, right, op == Op.REM_U);
            case DIV_S, REM_S -> divideSigned(left, right, op == Op.REM_S);
            default -> {
                Instr[] result = new Instr[left.length];
                for (int i = 0; i < result.length; i++) {
                    result[i] = emit.op(op, left[i], right[i]);
                }
                yield result;
            }
        };
    }

    private Instr[] carrying(Op op, Instr[] left, Instr[] right) {
        Instr[] result = new Instr[left.length];
        Instr carry = builder.bool(false);
        for (int i = 0; i < result.length; i++) {
            Instr partial = emit.op(op, left[i], right[i]);
            result[i] = emit.op(op, partial, emit.number(carry, Type.I64));
            carry = emit.op(Op.OR, wrapped(op, left[i], partial), wrapped(op, partial, result[i]));
        }
        return result;
    }

    private Instr wrapped(Op op, Instr before, Instr after) {
        if (before == after) {
            return builder.bool(false);
        }
        return op == Op.ADD ? emit.op(Op.LT_U, after, before) : emit.op(Op.LT_U, before, after);
    }

    private Instr[] multiply(Instr[] left, Instr[] right) {
        Instr[] sum = zeros(left.length);
        for (int i = 0; i < left.length; i++) {
            Instr[] lows = zeros(left.length);
            Instr[] highs = zeros(left.length);
            for (int j = 0; i + j < left.length; j++) {
                lows[i + j] = emit.op(Op.MUL, left[i], right[j]);
                if (i + j + 1 < left.length) {
                    highs[i + j + 1] = emit.op(Op.MULHI_U, left[i], right[j]);
                }
            }
            sum = carrying(Op.ADD, carrying(Op.ADD, lows, highs), sum);
        }
        return sum;
    }

    private Instr[] divideSigned(Instr[] left, Instr[] right, boolean remainder) {
        Instr leftNegative = isNegative(left);
        Instr rightNegative = isNegative(right);
        Instr[] magnitude = divide(negateIf(leftNegative, left), negateIf(rightNegative, right), remainder);
        return negateIf(remainder ? leftNegative : emit.op(Op.XOR, leftNegative, rightNegative), magnitude);
    }

    private Instr isNegative(Instr[] value) {
        return emit.op(Op.LT_S, value[value.length - 1], 0);
    }

    private Instr[] negateIf(Instr condition, Instr[] value) {
        return select(condition, carrying(Op.SUB, zeros(value.length), value), value);
    }

    /** Long division, a bit at a time, in a register of twice the width: the remainder above the quotient. */
    private Instr[] divide(Instr[] dividend, Instr[] divisor, boolean remainder) {
        int limbs = dividend.length;
        Instr[] start = zeros(2 * limbs);
        System.arraycopy(dividend, 0, start, 0, limbs);
        Block before = builder.block();
        CountedLoop loop = new CountedLoop(builder, builder.i32(64 * limbs));
        Instr[] state = new Instr[start.length];
        for (int i = 0; i < state.length; i++) {
            state[i] = loop.carried(Type.I64);
            state[i].addIncoming(before, start[i]);
        }
        Instr[] next = shift(Op.SHL, state, builder.i32(1));
        Instr[] upper = Arrays.copyOfRange(next, limbs, 2 * limbs);
        Instr fits = compare(Op.LE_U, divisor, upper);
        System.arraycopy(select(fits, carrying(Op.SUB, upper, divisor), upper), 0, next, limbs, limbs);
        next[0] = emit.op(Op.OR, next[0], emit.number(fits, Type.I64));
        for (int i = 0; i < state.length; i++) {
            state[i].addIncoming(builder.block(), next[i]);
        }
        loop.end();
        return remainder ? Arrays.copyOfRange(state, limbs, 2 * limbs) : Arrays.copyOf(state, limbs);
    }

    /** Moves whole limbs, by each power of two in turn, and then bits. */
    Instr[] shift(Op op, Instr[] value, Instr count) {
        int toward = op == Op.SHL ? -1 : 1;
        Instr fill = op == Op.SHR_S ? emit.op(Op.SHR_S, value[value.length - 1], 63) : builder.i64(0);
        Instr[] moved = value;
        for (int step = 1; step < value.length; step *= 2) {
            Instr[] further = new Instr[value.length];
            for (int i = 0; i < further.length; i++) {
                further[i] = limbOr(moved, i + toward * step, fill);
            }
            moved = select(emit.op(Op.NE, emit.op(Op.AND, count, 64L * step), 0), further, moved);
        }
        Op own = op == Op.SHL ? Op.SHL : Op.SHR_U;
        Op opposite = op == Op.SHL ? Op.SHR_U : Op.SHL;
        Instr bits = emit.op(Op.AND, count, 63);
        if (bits.isConstant(0)) {
            return moved;
        }
        Instr[] result = new Instr[value.length];
        for (int i = 0; i < result.length; i++) {
            // Two steps, because one shift by 64 would be a shift by nothing.
            Instr neighbour = emit.op(opposite, limbOr(moved, i + toward, fill), 1);
            Instr entering = emit.op(opposite, neighbour, emit.op(Op.XOR, bits, 63));
            result[i] = emit.op(Op.OR, emit.op(own, moved[i], bits), entering);
        }
        return result;
    }

    private static Instr limbOr(Instr[] limbs, int index, Instr fill) {
        return index >= 0 && index < limbs.length ? limbs[index] : fill;
    }

    /** The highest limbs that differ decide. Only the top one has a sign. */
    Instr compare(Op op, Instr[] left, Instr[] right) {
        Op unsigned = op == Op.LT_S ? Op.LT_U : op == Op.LE_S ? Op.LE_U : op;
        Instr result = emit.op(unsigned, left[0], right[0]);
        for (int i = 1; i < left.length; i++) {
            Instr here = emit.op(i == left.length - 1 ? op : unsigned, left[i], right[i]);
            result = emit.select(emit.op(Op.EQ, left[i], right[i]), result, here);
        }
        return result;
    }

    Instr[] select(Instr condition, Instr[] ifTrue, Instr[] ifFalse) {
        Instr[] result = new Instr[ifTrue.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = emit.select(condition, ifTrue[i], ifFalse[i]);
        }
        return result;
    }

    private Instr[] zeros(int limbs) {
        Instr[] zeros = new Instr[limbs];
        Arrays.fill(zeros, builder.i64(0));
        return zeros;
    }
}
