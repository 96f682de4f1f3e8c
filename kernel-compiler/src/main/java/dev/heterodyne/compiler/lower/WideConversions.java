package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.Opcode;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;

/** Converts between floating point and integers of two limbs. Clang gives {@code long long} 128 bits. */
final class WideConversions {
    private static final int WIDTH = 128;

    private final Emitter emit;
    private final Builder builder;
    private final Integers integers;

    WideConversions(Emitter emit, Integers integers) {
        this.emit = emit;
        builder = emit.builder();
        this.integers = integers;
    }

    /** Converts the leading 64 bits, the last of which also tells whether any follow, and scales the result. */
    Instr toFloat(Bits value, boolean signed, Type type) {
        requireTwoLimbs(value.width());
        Bits whole = integers.resize(value, WIDTH, signed);
        Instr negative = signed ? integers.isNegative(whole) : builder.bool(false);
        Bits magnitude = negatedIf(negative, whole);
        Instr spare = builder.op(Op.CLZ, magnitude.limbs()[1]);
        Instr[] raised = integers.apply(Opcode.SHL, magnitude, integers.resize(Bits.of(spare), WIDTH, false))
                .limbs();
        Instr leading = emit.op(Op.OR, raised[1], emit.number(emit.op(Op.NE, raised[0], 0), Type.I64));
        Instr exponent = emit.op(Op.SUB, builder.i64(Double.MAX_EXPONENT + 64), spare);
        Instr scale = emit.bitcast(emit.op(Op.SHL, exponent, Double.PRECISION - 1), Type.F64);
        Instr result = builder.op(
                Op.FMUL,
                builder.convert(Op.U_TO_F, type, leading),
                type == Type.F64 ? scale : builder.convert(Op.F_RESIZE, type, scale));
        return emit.select(negative, builder.op(Op.FNEG, result), result);
    }

    /** Each step is exact, if the value is in range. */
    Bits toInteger(Instr value, int width) {
        requireTwoLimbs(width);
        Type type = value.type();
        Instr magnitude = builder.op(Op.FABS, value);
        Instr high = builder.op(Op.TRUNC, builder.op(Op.FMUL, magnitude, builder.real(type, 0x1p-64)));
        Instr low = builder.op(Op.FSUB, magnitude, builder.op(Op.FMUL, high, builder.real(type, 0x1p64)));
        Bits whole =
                new Bits(WIDTH, builder.convert(Op.F_TO_U, Type.I64, low), builder.convert(Op.F_TO_U, Type.I64, high));
        return integers.resize(negatedIf(builder.op(Op.FLT, value, builder.real(type, 0)), whole), width, false);
    }

    private Bits negatedIf(Instr condition, Bits value) {
        return integers.select(condition, integers.apply(Opcode.SUB, integers.constant(WIDTH, 0), value), value);
    }

    private static void requireTwoLimbs(int width) {
        if (width > WIDTH) {
            throw new Refusal("conversions between floating point and integers of over 128 bits are not supported");
        }
    }
}
