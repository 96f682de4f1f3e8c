package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The explicit conversions, {@code convert_type[n][_sat][_rounding]} (OpenCL 1.2, section 6.2.3). */
final class Conversions {
    private final Emitter code;
    private final Element from;
    private final Element to;
    private final boolean saturate;
    private final Rounding rounding;

    private Conversions(Call call, Element to, boolean saturate, Rounding rounding) {
        this.code = call.code();
        this.from = call.element();
        this.to = to;
        this.saturate = saturate;
        this.rounding = rounding;
    }

    static @Nullable List<Instr> lower(Call call) throws CompileException {
        NameReader name = new NameReader(call.name());
        Element to = name.accept("convert_") ? name.element() : null;
        if (to == null) {
            return null;
        }
        int width = name.width();
        boolean saturate = to.isInteger() && name.accept("_sat");
        Rounding rounding =
                Rounding.ofSuffix(name.rest(), to.isInteger() ? Rounding.TOWARD_ZERO : Rounding.NEAREST_EVEN);
        if (rounding == null) {
            return null;
        }
        call.require(width == call.width());
        Call source = call.withHalvesAsFloats();
        Conversions conversion = new Conversions(source, to, saturate, rounding);
        List<Instr> result = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            result.add(conversion.convert(source.lane(0, i, source.element())));
        }
        return result;
    }

    private Instr convert(Instr x) {
        if (to.isInteger()) {
            return code.zeroExtend(from.isFloat() ? floatToInteger(x) : integerToInteger(x), to);
        }
        if (to == Element.HALF) {
            // An integer that a float cannot hold is far beyond the largest half.
            Instr real =
                    from.isFloat() ? x : new FloatRounder(code, Rounding.NEAREST_EVEN).fromInteger(x, from, Type.F32);
            return new FloatRounder(code, rounding).toHalf(real);
        }
        if (from.isInteger()) {
            return new FloatRounder(code, rounding).fromInteger(x, from, to.type());
        }
        if (from == to) {
            return x;
        }
        return to == Element.DOUBLE
                ? code.convert(Op.F_RESIZE, Type.F64, x)
                : new FloatRounder(code, rounding).doubleToFloat(x);
    }

    /** The IR's conversions saturate already, so only a narrow result needs more. */
    private Instr floatToInteger(Instr x) {
        Instr whole = rounding == Rounding.TOWARD_ZERO ? x : code.op(rounding.toInteger(), x);
        if (!to.isNarrow()) {
            return code.convert(to.choose(Op.F_TO_S, Op.F_TO_U), to.type(), whole);
        }
        return clamp(code.convert(Op.F_TO_S, Type.I32, whole), Element.INT);
    }

    private Instr integerToInteger(Instr x) {
        Instr clamped = clamp(x, from);
        boolean signExtends = from.isSigned() && from.type() == Type.I32 && to.type() == Type.I64;
        return signExtends ? code.convert(Op.SEXT, Type.I64, clamped) : code.resize(clamped, to.type());
    }

    private Instr clamp(Instr x, Element held) {
        Instr result = x;
        if (saturate && to.min() > held.min()) {
            result = code.with(Op.MAX_S, result, to.min());
        }
        if (saturate && Long.compareUnsigned(to.max(), held.max()) < 0) {
            result = code.with(held.choose(Op.MIN_S, Op.MIN_U), result, to.max());
        }
        return result;
    }
}
