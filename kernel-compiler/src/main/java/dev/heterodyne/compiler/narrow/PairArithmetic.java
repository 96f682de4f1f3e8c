package dev.heterodyne.compiler.narrow;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;

/** The 64-bit operations that need no loop, on pairs. What is trivial for constant halves is left to the optimiser. */
final class PairArithmetic {
    private static final int SIGN_BIT = Integer.SIZE - 1;

    private final Builder ir;

    PairArithmetic(Builder ir) {
        this.ir = ir;
    }

    Pair extend(Instr value, boolean signed) {
        return new Pair(value, signed ? ir.op(Op.SHR_S, value, ir.i32(SIGN_BIT)) : ir.i32(0));
    }

    Pair select(Instr condition, Pair ifTrue, Pair ifFalse) {
        return new Pair(
                ir.select(condition, ifTrue.low(), ifFalse.low()), ir.select(condition, ifTrue.high(), ifFalse.high()));
    }

    Pair binary(Op op, Pair a, Pair b) {
        return switch (op) {
            case AND, OR, XOR -> new Pair(ir.op(op, a.low(), b.low()), ir.op(op, a.high(), b.high()));
            case ADD -> {
                Instr low = ir.op(Op.ADD, a.low(), b.low());
                Instr carry = number(ir.op(Op.LT_U, low, b.low()));
                yield new Pair(low, ir.op(Op.ADD, ir.op(Op.ADD, a.high(), b.high()), carry));
            }
            case SUB -> {
                Instr borrow = number(ir.op(Op.LT_U, a.low(), b.low()));
                yield new Pair(
                        ir.op(Op.SUB, a.low(), b.low()), ir.op(Op.SUB, ir.op(Op.SUB, a.high(), b.high()), borrow));
            }
            case MUL -> {
                Pair product = product(a.low(), b.low());
                Instr cross = ir.op(Op.ADD, ir.op(Op.MUL, a.low(), b.high()), ir.op(Op.MUL, a.high(), b.low()));
                yield new Pair(product.low(), ir.op(Op.ADD, product.high(), cross));
            }
            case MULHI_U -> upperProduct(a, b);
            case MULHI_S -> binary(Op.SUB, upperProduct(a, b), binary(Op.ADD, ifNegative(a, b), ifNegative(b, a)));
            case MIN_S, MIN_U -> select(compare(op == Op.MIN_S ? Op.LT_S : Op.LT_U, a, b), a, b);
            case MAX_S, MAX_U -> select(compare(op == Op.MAX_S ? Op.LT_S : Op.LT_U, a, b), b, a);
            default -> throw new IllegalArgumentException(op + " cannot be split");
        };
    }

    private Instr number(Instr condition) {
        return ir.select(condition, ir.i32(1), ir.i32(0));
    }

    private Pair product(Instr a, Instr b) {
        return new Pair(ir.op(Op.MUL, a, b), ir.op(Op.MULHI_U, a, b));
    }

    private Pair upperProduct(Pair a, Pair b) {
        Pair first = plus(product(a.high(), b.low()), ir.op(Op.MULHI_U, a.low(), b.low()));
        Pair second = plus(product(a.low(), b.high()), first.low());
        return plus(plus(product(a.high(), b.high()), first.high()), second.high());
    }

    private Pair plus(Pair sum, Instr word) {
        return binary(Op.ADD, sum, extend(word, false));
    }

    private Pair ifNegative(Pair tested, Pair value) {
        Instr sign = extend(tested.high(), true).high();
        return binary(Op.AND, value, new Pair(sign, sign));
    }

    Pair count(Op op, Pair a) {
        Instr low = ir.op(op, a.low());
        Instr high = ir.op(op, a.high());
        Instr sum = ir.op(Op.ADD, low, high);
        return extend(
                switch (op) {
                    case CLZ -> ir.select(isZero(a.high()), sum, high);
                    case CTZ -> ir.select(isZero(a.low()), sum, low);
                    default -> sum;
                },
                false);
    }

    private Instr isZero(Instr word) {
        return ir.op(Op.EQ, word, ir.i32(0));
    }

    Pair shift(Op op, Pair a, Instr count) {
        if (op == Op.ROTL) {
            return binary(Op.OR, shift(Op.SHL, a, count), shift(Op.SHR_U, a, ir.op(Op.SUB, ir.i32(0), count)));
        }
        Instr isShort = isZero(ir.op(Op.AND, count, ir.i32(Integer.SIZE)));
        if (op == Op.SHL) {
            Instr low = ir.op(Op.SHL, a.low(), count);
            Instr high = ir.op(Op.OR, ir.op(Op.SHL, a.high(), count), crossing(Op.SHR_U, a.low(), count));
            return select(isShort, new Pair(low, high), new Pair(ir.i32(0), low));
        }
        Instr high = ir.op(op, a.high(), count);
        Instr low = ir.op(Op.OR, ir.op(Op.SHR_U, a.low(), count), crossing(Op.SHL, a.high(), count));
        return select(
                isShort,
                new Pair(low, high),
                new Pair(high, extend(a.high(), op == Op.SHR_S).high()));
    }

    /** The bits that pass from one half to the other. It takes two steps, since a shift by 32 is a shift by nothing. */
    private Instr crossing(Op op, Instr half, Instr count) {
        return ir.op(op, ir.op(op, half, ir.i32(1)), ir.op(Op.XOR, count, ir.i32(SIGN_BIT)));
    }

    Instr compare(Op op, Pair a, Pair b) {
        if (op == Op.EQ || op == Op.NE) {
            Pair difference = binary(Op.XOR, a, b);
            return ir.op(op, ir.op(Op.OR, difference.low(), difference.high()), ir.i32(0));
        }
        Op unsigned = op == Op.LT_S || op == Op.LT_U ? Op.LT_U : Op.LE_U;
        return ir.select(
                ir.op(Op.EQ, a.high(), b.high()), ir.op(unsigned, a.low(), b.low()), ir.op(op, a.high(), b.high()));
    }
}
