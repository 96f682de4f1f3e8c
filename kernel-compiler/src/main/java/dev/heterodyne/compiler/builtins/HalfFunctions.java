package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The numeric functions of cl_khr_fp16. Most are those of float, with the result rounded to half. The few for which
 * that would be wrong are done here, lane by lane.
 */
final class HalfFunctions extends LanewiseFunctions {
    private static final int SIGN = 0x8000;
    private static final int MAGNITUDE = 0x7fff;
    private static final int INFINITY = 0x7c00;
    private static final int LEAST_NORMAL = 0x0400;
    private static final int ONE = 0x3c00;
    static final int QUIET_NAN = 0x7e00;

    private HalfFunctions(Call call) {
        super(call);
    }

    static @Nullable List<Instr> lower(Call call) throws CompileException {
        List<Instr> special = new HalfFunctions(call).lower();
        if (special != null) {
            return special;
        }
        Emitter code = call.code();
        Call wide = call.withHalvesAsFloats();
        List<Instr> truths = new RelationalFunctions(wide).lower();
        List<Instr> lanes = truths != null ? truths : new MathFunctions(wide).lower();
        lanes = lanes != null ? lanes : new CommonFunctions(wide).lower();
        lanes = lanes != null ? lanes : new GeometricFunctions(wide).lower();
        if (lanes == null) {
            return null;
        }
        List<Instr> result = new ArrayList<>();
        for (Instr lane : lanes) {
            Instr narrow = lane.type() == Type.F32 ? code.convert(Op.F_TO_HALF, Type.I32, lane) : lane;
            if (call.name().equals("fract")) {
                // Rounding may have carried it up to one.
                narrow = code.select(code.with(Op.EQ, narrow, ONE), code.integer(narrow, ONE - 1), narrow);
            }
            result.add(truths == null ? narrow : code.zeroExtend(narrow, Element.SHORT));
        }
        return result;
    }

    @Override
    @Nullable
    Instr lowerLane() throws CompileException {
        return switch (call.name()) {
            case "fabs" -> code.with(Op.AND, x(), MAGNITUDE);
            case "copysign" -> code.op(Op.OR, code.with(Op.AND, x(), MAGNITUDE), code.with(Op.AND, y(), SIGN));
            case "signbit" -> truth(code.with(Op.NE, code.with(Op.AND, x(), SIGN), 0));
            case "isnormal" -> {
                Instr aboveLeast = code.with(Op.SUB, code.with(Op.AND, x(), MAGNITUDE), LEAST_NORMAL);
                yield truth(code.with(Op.LT_U, aboveLeast, INFINITY - LEAST_NORMAL));
            }
            // A float would round the sum once before the half does. A double loses nothing that could matter.
            case "fma" ->
                new FloatRounder(code, Rounding.NEAREST_EVEN)
                        .toHalf(code.op(Op.FMA, asDouble(x()), asDouble(y()), asDouble(z())));
            case "nextafter" -> nextAfter(x(), y());
            default -> null;
        };
    }

    private Instr truth(Instr condition) {
        return code.select(
                condition,
                code.builder().i32(call.width() == 1 ? 1 : 0xffff),
                code.builder().i32(0));
    }

    private Instr asFloat(Instr half) {
        return code.convert(Op.HALF_TO_F, Type.F32, half);
    }

    private Instr asDouble(Instr half) {
        return code.convert(Op.F_RESIZE, Type.F64, asFloat(half));
    }

    private Instr nextAfter(Instr x, Instr y) {
        Instr from = asFloat(x);
        Instr to = asFloat(y);
        Instr inward = code.op(Op.XOR, code.op(Op.FLT, from, to), code.op(Op.FLT, code.real(from, 0), from));
        Instr neighbour = code.select(inward, code.with(Op.SUB, x, 1), code.with(Op.ADD, x, 1));
        Instr least = code.with(Op.OR, code.with(Op.AND, y, SIGN), 1);
        Instr stepped = code.select(code.withReal(Op.FEQ, from, 0), least, neighbour);
        Instr unordered = code.op(Op.OR, code.op(Op.FNE, from, from), code.op(Op.FNE, to, to));
        return code.select(unordered, code.integer(x, QUIET_NAN), code.select(code.op(Op.FEQ, from, to), y, stepped));
    }
}
