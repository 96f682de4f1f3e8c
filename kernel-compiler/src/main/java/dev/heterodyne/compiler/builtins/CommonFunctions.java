package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import org.jspecify.annotations.Nullable;

/** The common functions (OpenCL 1.2, section 6.12.4). */
final class CommonFunctions extends LanewiseFunctions {
    CommonFunctions(Call call) {
        super(call);
    }

    @Override
    @Nullable
    Instr lowerLane() throws CompileException {
        return switch (call.name()) {
            case "clamp" -> clamp(x(), y(), z());
            case "degrees" -> code.withReal(Op.FMUL, x(), 180 / Math.PI);
            case "radians" -> code.withReal(Op.FMUL, x(), Math.PI / 180);
            // Unlike fmax and fmin these need not care for NaN, which saves a comparison.
            case "max" -> code.select(code.op(Op.FLT, x(), y()), y(), x());
            case "min" -> code.select(code.op(Op.FLT, y(), x()), y(), x());
            case "mix" -> code.op(Op.FMA, code.op(Op.FSUB, y(), x()), z(), x());
            case "step" -> code.select(code.op(Op.FLT, y(), x()), code.real(x(), 0), code.real(x(), 1));
            case "smoothstep" -> smoothstep(x(), y(), z());
            case "sign" -> sign(x());
            default -> null;
        };
    }

    private Instr clamp(Instr x, Instr low, Instr high) {
        return code.op(Op.FMIN, code.op(Op.FMAX, x, low), high);
    }

    private Instr smoothstep(Instr edge0, Instr edge1, Instr x) {
        Instr ratio = code.op(Op.FDIV, code.op(Op.FSUB, x, edge0), code.op(Op.FSUB, edge1, edge0));
        Instr t = clamp(ratio, code.real(x, 0), code.real(x, 1));
        return code.op(Op.FMUL, code.op(Op.FMUL, t, t), code.op(Op.FMA, t, code.real(x, -2), code.real(x, 3)));
    }

    private Instr sign(Instr x) {
        Instr unit = code.select(code.withReal(Op.FEQ, x, 0), x, code.op(Op.COPYSIGN, code.real(x, 1), x));
        return code.select(code.op(Op.FEQ, x, x), unit, code.real(x, 0));
    }
}
