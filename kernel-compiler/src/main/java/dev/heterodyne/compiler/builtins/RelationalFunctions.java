package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import org.jspecify.annotations.Nullable;

/** The tests of floating-point numbers (OpenCL 1.2, section 6.12.6). */
final class RelationalFunctions extends LanewiseFunctions {
    RelationalFunctions(Call call) {
        super(call);
    }

    /** A scalar's truth is the int 1; a vector's is a lane of all ones, as wide as the operand. */
    @Override
    @Nullable
    Instr lowerLane() throws CompileException {
        Instr truth = test();
        if (truth == null) {
            return null;
        }
        boolean vector = call.width() > 1;
        Instr no = code.builder().constant(vector && element == Element.DOUBLE ? Type.I64 : Type.I32, 0);
        return code.select(truth, code.integer(no, vector ? -1 : 1), no);
    }

    private @Nullable Instr test() throws CompileException {
        return switch (call.name()) {
            case "isequal" -> code.op(Op.FEQ, x(), y());
            case "isnotequal" -> code.op(Op.FNE, x(), y());
            case "isgreater" -> code.op(Op.FLT, y(), x());
            case "isgreaterequal" -> code.op(Op.FLE, y(), x());
            case "isless" -> code.op(Op.FLT, x(), y());
            case "islessequal" -> code.op(Op.FLE, x(), y());
            case "islessgreater" -> code.op(Op.OR, code.op(Op.FLT, x(), y()), code.op(Op.FLT, y(), x()));
            case "isfinite" -> isFinite(x());
            case "isinf" -> code.isInfinite(x());
            case "isnan" -> code.op(Op.FNE, x(), x());
            case "isnormal" -> isNormal(x());
            case "isordered" -> code.op(Op.AND, code.op(Op.FEQ, x(), x()), code.op(Op.FEQ, y(), y()));
            case "isunordered" -> code.op(Op.OR, code.op(Op.FNE, x(), x()), code.op(Op.FNE, y(), y()));
            case "signbit" -> code.isNegative(code.bits(x()));
            default -> null;
        };
    }

    private Instr isFinite(Instr x) {
        return code.withReal(Op.FLT, code.op(Op.FABS, x), Double.POSITIVE_INFINITY);
    }

    private Instr isNormal(Instr x) {
        Instr least = code.real(x, element == Element.FLOAT ? Float.MIN_NORMAL : Double.MIN_NORMAL);
        return code.op(Op.AND, isFinite(x), code.op(Op.FLE, least, code.op(Op.FABS, x)));
    }
}
