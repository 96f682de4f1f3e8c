package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.jvm.Value;
import dev.heterodyne.core.simd.Element;
import dev.heterodyne.core.simd.Lanes;

/** Integer operations that no vector instruction does. */
final class IntegerSequences {
    private static final long LOW_HALF = 0xffff_ffffL;

    private final Lanes lanes;
    private final FloatSequences floats;

    IntegerSequences(Lanes lanes, FloatSequences floats) {
        this.lanes = lanes;
        this.floats = floats;
    }

    Value[] multiplyHigh(boolean signed, Value[] a, Value[] b) {
        Element element = Lanes.elementOf(a);
        Value[] high = element == Element.INT ? highOfInts(a, b) : highOfLongs(a, b);
        if (!signed) {
            return high;
        }
        Value[] excess = lanes.apply(Op.ADD, lanes.apply(Op.AND, signOf(a), b), lanes.apply(Op.AND, signOf(b), a));
        return lanes.apply(Op.SUB, high, excess);
    }

    private Value[] signOf(Value[] x) {
        return lanes.apply(Op.SHR_S, x, Lanes.elementOf(x).bytes() * Byte.SIZE - 1);
    }

    private Value[] low(Value[] x) {
        return lanes.apply(Op.AND, x, LOW_HALF);
    }

    private Value[] high(Value[] x) {
        return lanes.apply(Op.SHR_U, x, Integer.SIZE);
    }

    /** Even lanes and odd lanes in turn, as products of longs with empty upper halves, which C2 recognises. */
    private Value[] highOfInts(Value[] a, Value[] b) {
        Value[] x = lanes.reinterpret(a, Element.LONG);
        Value[] y = lanes.reinterpret(b, Element.LONG);
        Value[] even = high(lanes.apply(Op.MUL, low(x), low(y)));
        Value[] odd = lanes.apply(Op.AND, lanes.apply(Op.MUL, high(x), high(y)), ~LOW_HALF);
        return lanes.reinterpret(lanes.apply(Op.OR, even, odd), Element.INT);
    }

    private Value[] highOfLongs(Value[] a, Value[] b) {
        Value[] first =
                lanes.apply(Op.ADD, lanes.apply(Op.MUL, high(a), low(b)), high(lanes.apply(Op.MUL, low(a), low(b))));
        Value[] second = lanes.apply(Op.ADD, lanes.apply(Op.MUL, low(a), high(b)), low(first));
        return lanes.apply(
                Op.ADD, lanes.apply(Op.MUL, high(a), high(b)), lanes.apply(Op.ADD, high(first), high(second)));
    }

    /**
     * Division or remainder of ints.
     *
     * @param known the divisor if it is a constant, else zero
     */
    Value[] divide(Op op, Value[] a, Value[] b, long known) {
        Value[] quotient;
        if (op == Op.DIV_S || op == Op.REM_S) {
            Value[] sign = signOf(lanes.apply(Op.XOR, a, b));
            quotient = negatedBy(
                    sign, unsignedQuotient(negatedBy(signOf(a), a), negatedBy(signOf(b), b), Math.abs(known)));
        } else {
            quotient = unsignedQuotient(a, b, known & LOW_HALF);
        }
        boolean remainder = op == Op.REM_S || op == Op.REM_U;
        Value[] result = remainder ? lanes.apply(Op.SUB, a, lanes.apply(Op.MUL, quotient, b)) : quotient;
        return known != 0 ? result : lanes.select(lanes.apply(Op.EQ, b, 0), b, result);
    }

    private Value[] negatedBy(Value[] sign, Value[] x) {
        return lanes.apply(Op.SUB, lanes.apply(Op.XOR, x, sign), sign);
    }

    private Value[] unsignedQuotient(Value[] a, Value[] b, long known) {
        if (Long.bitCount(known) == 1) {
            return lanes.apply(Op.SHR_U, a, Long.numberOfTrailingZeros(known));
        }
        if (known != 0) {
            // Granlund and Montgomery, "Division by invariant integers using multiplication", figure 4.1.
            int log = Long.SIZE - Long.numberOfLeadingZeros(known - 1);
            long multiplier = Long.divideUnsigned(((1L << log) - known) << Integer.SIZE, known) + 1;
            Value[] high = highOfInts(a, lanes.broadcast(Element.INT, Value.of(multiplier)));
            Value[] half = lanes.apply(Op.SHR_U, lanes.apply(Op.SUB, a, high), 1);
            return lanes.apply(Op.SHR_U, lanes.apply(Op.ADD, high, half), log - 1);
        }
        // With a half added, the ratio is never near a whole number; so less a half, it rounds to the quotient.
        Value[] ratio = lanes.apply(Op.FDIV, asDoubles(a, 0.5), asDoubles(b, 0));
        Value[] lowered = lanes.apply(Op.FSUB, ratio, floats.constant(Element.DOUBLE, 0.5));
        Value[] biased = lanes.apply(Op.FADD, lowered, floats.constant(Element.DOUBLE, 0x1.8p52));
        return lanes.convert(Op.NARROW, lanes.reinterpret(biased, Element.LONG), Element.INT);
    }

    private Value[] asDoubles(Value[] unsigned, double addend) {
        Value[] shifted = lanes.convert(Op.S_TO_F, lanes.apply(Op.XOR, unsigned, Integer.MIN_VALUE), Element.DOUBLE);
        return lanes.apply(Op.FADD, shifted, floats.constant(Element.DOUBLE, 0x1p31 + addend));
    }
}
