package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.real.Rounding;

/** {@code cvt}. A float that is out of an integer's range saturates, whether or not the instruction asks for that. */
final class Conversions {
    private Conversions() {}

    static Instr value(Machine m, Instruction cvt) {
        DataType to = cvt.type();
        DataType from = cvt.sourceType();
        Instr source = m.typedSource(cvt, 1);
        if (from == DataType.B1) {
            // Table 5-27 of the manual extends the bit's sign only to these two.
            return Comparisons.truth(m, source, to, to == DataType.S32 || to == DataType.S64);
        } else if (from.isFloat()) {
            return to.isFloat() ? betweenFloats(m, cvt, source) : fromFloat(m, cvt, source);
        }
        Instr integer = m.extend(source, from);
        if (to == DataType.B1) {
            return m.op(Op.NE, integer, 0);
        } else if (to.isFloat()) {
            return fromInteger(m, cvt, integer);
        }
        boolean widens = to.carrier() == Type.I64;
        return widens && !from.isSigned()
                ? m.compute(Op.ZEXT, Type.I64, integer)
                : m.extend(m.resize(integer, to.carrier(), true), to);
    }

    private static Instr fromInteger(Machine m, Instruction cvt, Instr integer) {
        DataType to = cvt.type();
        boolean signed = cvt.sourceType().isSigned();
        if (m.rounding(cvt) != Rounding.NEAR || m.lifter.exceptions.matter()) {
            return m.as(to.carrier(), Floats.exactly(m, cvt, m.rounding(cvt), m.resize(integer, Type.I64, signed)));
        }
        // Every integer that an f32 has to round is too great for an f16.
        return Floats.result(
                m,
                cvt,
                to,
                m.ir.convert(signed ? Op.S_TO_F : Op.U_TO_F, to == DataType.F64 ? Type.F64 : Type.F32, integer));
    }

    private static Instr betweenFloats(Machine m, Instruction cvt, Instr source) {
        DataType to = cvt.type();
        DataType from = cvt.sourceType();
        Rounding rounding = to.bytes() > from.bytes() ? Rounding.NEAR : m.rounding(cvt);
        if (rounding != Rounding.NEAR || (from == DataType.F64 && to == DataType.F16) || m.lifter.exceptions.matter()) {
            return m.as(to.carrier(), Floats.exactly(m, cvt, rounding, source));
        }
        Instr real = Floats.operand(m, cvt, from, source);
        Type computed = to == DataType.F64 ? Type.F64 : Type.F32;
        return Floats.result(m, cvt, to, real.type() == computed ? real : m.ir.convert(Op.F_RESIZE, computed, real));
    }

    private static Instr fromFloat(Machine m, Instruction cvt, Instr source) {
        DataType to = cvt.type();
        Instr real = Floats.operand(m, cvt, cvt.sourceType(), source);
        if (to == DataType.B1) {
            return m.op(Op.FNE, real, 0);
        }
        Rounding rounding = m.rounding(cvt);
        if (m.lifter.exceptions.matter()) {
            Floats.exactly(m, cvt, rounding, source);
        }
        return toInteger(m, real, rounding, to);
    }

    static Instr toInteger(Machine m, Instr real, Rounding rounding, DataType to) {
        Instr whole = rounding == Rounding.ZERO
                ? real
                : m.op(rounding == Rounding.NEAR ? Op.RINT : rounding == Rounding.UP ? Op.CEIL : Op.FLOOR, real);
        Instr integer = m.ir.convert(to.isSigned() ? Op.F_TO_S : Op.F_TO_U, to.carrier(), whole);
        return to.bytes() < Integer.BYTES ? Integers.clamp(m, integer, to) : integer;
    }
}
