package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.jvm.Value;
import dev.heterodyne.core.simd.Element;
import dev.heterodyne.core.simd.Lanes;

/** Floating-point operations that HotSpot has no vector instruction for, or none with the IR's meaning. */
final class FloatSequences {
    private final Lanes lanes;

    FloatSequences(Lanes lanes) {
        this.lanes = lanes;
    }

    Value[] constant(Element element, double value) {
        long bits =
                element == Element.FLOAT ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
        return lanes.broadcast(element, Value.of(bits));
    }

    Value[] extreme(Op op, Value[] a, Value[] b, boolean secondIsNumber) {
        if (secondIsNumber) {
            return lanes.select(op == Op.FMIN ? lanes.apply(Op.FLE, a, b) : lanes.apply(Op.FLE, b, a), a, b);
        }
        Value[] better = op == Op.FMIN ? lanes.apply(Op.FLT, b, a) : lanes.apply(Op.FLT, a, b);
        return lanes.select(lanes.apply(Op.OR, better, lanes.apply(Op.FNE, a, a)), b, a);
    }

    Value[] copySign(Value[] magnitude, Value[] sign) {
        Element element = Lanes.elementOf(magnitude);
        long signBit = element == Element.FLOAT ? Integer.MIN_VALUE : Long.MIN_VALUE;
        Value[] low = lanes.apply(Op.AND, lanes.reinterpret(magnitude, element.integral()), ~signBit);
        Value[] high = lanes.apply(Op.AND, lanes.reinterpret(sign, element.integral()), signBit);
        return lanes.reinterpret(lanes.apply(Op.OR, low, high), element);
    }

    /** Adding the first power of two that has no fraction bits rounds to nearest. The other roundings correct that. */
    Value[] round(Op op, Value[] x) {
        Element element = Lanes.elementOf(x);
        Value[] whole = constant(element, element == Element.FLOAT ? 0x1p23 : 0x1p52);
        Value[] one = constant(element, 1);
        Value[] size = lanes.apply(Op.FABS, x);
        Value[] rounded = lanes.apply(Op.FSUB, lanes.apply(Op.FADD, size, whole), whole);
        Value[] nearest = lanes.select(lanes.apply(Op.FLT, size, whole), rounded, size);
        if (op == Op.TRUNC) {
            return copySign(
                    lanes.select(lanes.apply(Op.FLT, size, nearest), lanes.apply(Op.FSUB, nearest, one), nearest), x);
        }
        Value[] signed = copySign(nearest, x);
        return switch (op) {
            case FLOOR -> lanes.select(lanes.apply(Op.FLT, x, signed), lanes.apply(Op.FSUB, signed, one), signed);
            case CEIL ->
                copySign(lanes.select(lanes.apply(Op.FLT, signed, x), lanes.apply(Op.FADD, signed, one), signed), x);
            default -> signed;
        };
    }

    /** Each half converts exactly, and the fused sum rounds once. A long goes only to a double this way. */
    Value[] fromUnsigned(Value[] x, Element to) {
        int half = Lanes.elementOf(x).bytes() * Byte.SIZE / 2;
        Value[] high = exactly(lanes.apply(Op.SHR_U, x, half), to);
        Value[] low = exactly(lanes.apply(Op.AND, x, (1L << half) - 1), to);
        return lanes.apply(Op.FMA, high, constant(to, (double) (1L << half)), low);
    }

    private Value[] exactly(Value[] small, Element to) {
        if (Lanes.elementOf(small) == Element.INT) {
            return lanes.convert(Op.S_TO_F, small, to);
        }
        Value[] biased = lanes.reinterpret(lanes.apply(Op.OR, small, Double.doubleToRawLongBits(0x1p52)), to);
        return lanes.apply(Op.FSUB, biased, constant(to, 0x1p52));
    }

    Value[] toUnsigned(Value[] x, Element to) {
        long top = to == Element.INT ? Integer.MIN_VALUE : Long.MIN_VALUE;
        Value[] half = constant(Lanes.elementOf(x), -(double) top);
        Value[] large = lanes.apply(Op.FLE, half, x);
        Value[] signed = lanes.convert(Op.F_TO_S, lanes.select(large, lanes.apply(Op.FSUB, x, half), x), to);
        return lanes.select(large, lanes.apply(Op.OR, signed, top), lanes.apply(Op.MAX_S, signed, 0));
    }
}
