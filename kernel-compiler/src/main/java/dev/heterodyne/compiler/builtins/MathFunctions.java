package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.math.MathLibrary;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The math functions (OpenCL 1.2, section 6.12.2): the short ones in place, the others from the math library. */
final class MathFunctions extends LanewiseFunctions {
    private static final String HALF_PREFIX = "half_";

    MathFunctions(Call call) {
        super(call);
    }

    @Override
    @Nullable
    Instr lowerLane() throws CompileException {
        if (!element.isFloat()) {
            return call.name().equals("nan") ? nan() : null;
        }
        return switch (call.name()) {
            case "fabs" -> code.op(Op.FABS, x());
            case "floor" -> code.op(Op.FLOOR, x());
            case "ceil" -> code.op(Op.CEIL, x());
            case "trunc" -> code.op(Op.TRUNC, x());
            case "rint" -> code.op(Op.RINT, x());
            case "round" -> round(x());
            case "sqrt", "native_sqrt", "half_sqrt" -> code.op(Op.FSQRT, x());
            case "rsqrt", "native_rsqrt", "half_rsqrt" -> code.reciprocalRoot(x());
            case "native_recip", "half_recip" -> code.reciprocal(x());
            case "native_divide", "half_divide" -> code.op(Op.FDIV, x(), y());
            case "fma", "mad" -> code.op(Op.FMA, x(), y(), z());
            case "fmin" -> code.op(Op.FMIN, x(), y());
            case "fmax" -> code.op(Op.FMAX, x(), y());
            case "copysign" -> code.op(Op.COPYSIGN, x(), y());
            case "fdim" -> code.select(code.op(Op.FLE, x(), y()), code.real(x(), 0), code.op(Op.FSUB, x(), y()));
            case "maxmag" -> byMagnitude(x(), y(), code.op(Op.FMAX, x(), y()), y(), x());
            case "minmag" -> byMagnitude(x(), y(), code.op(Op.FMIN, x(), y()), x(), y());
            case "fract" -> fract(x());
            case "modf" -> modf(x());
            default -> fromLibrary(call.name());
        };
    }

    private @Nullable Instr fromLibrary(String name) throws CompileException {
        return switch (name) {
            case "acos", "acosh", "acospi", "asin", "asinh", "asinpi", "atan", "atanh", "atanpi" -> library(name, x());
            case "cos", "cosh", "cospi", "sin", "sinh", "sinpi", "tan", "tanh", "tanpi" -> library(name, x());
            case "exp", "exp2", "exp10", "expm1", "log", "log2", "log10", "log1p" -> library(name, x());
            case "cbrt", "erf", "erfc", "lgamma", "tgamma", "logb", "ilogb" -> library(name, x());
            case "native_cos", "native_sin", "native_tan" -> library(name, x());
            case "native_exp", "native_exp2", "native_exp10" -> library(name, x());
            case "native_log", "native_log2", "native_log10" -> library(name, x());
            case "atan2", "atan2pi", "fmod", "hypot", "nextafter", "remainder" -> library(name, x(), y());
            case "pow", "powr", "native_powr" -> library(name, x(), y());
            case "ldexp", "pown", "rootn" -> library(name, x(), call.lane(1, lane(), Element.INT));
            case "half_cos", "half_sin", "half_tan", "half_powr" -> fromLibrary(name.substring(HALF_PREFIX.length()));
            case "half_exp", "half_exp2", "half_exp10" -> fromLibrary(name.substring(HALF_PREFIX.length()));
            case "half_log", "half_log2", "half_log10" -> fromLibrary(name.substring(HALF_PREFIX.length()));
            case "sincos" -> twoResults("sin", "cos", element, x());
            case "frexp" -> twoResults("frexp", "frexp_exponent", Element.INT, x());
            case "lgamma_r" -> twoResults("lgamma", "lgamma_sign", Element.INT, x());
            case "remquo" -> twoResults("remainder", "remquo_quotient", Element.INT, x(), y());
            default -> null;
        };
    }

    private Instr library(String name, Instr... args) throws CompileException {
        String symbol = name + (element == Element.FLOAT ? "_f32" : "_f64");
        Optional<Function> function = MathLibrary.find(symbol);
        if (function.isEmpty()) {
            throw new CompileException("the math library has no function '" + symbol + "'");
        }
        return code.builder().call(function.get(), args);
    }

    private Instr twoResults(String returned, String stored, Element storedElement, Instr... args)
            throws CompileException {
        call.pointer(args.length, storedElement).store(lane(), library(stored, args));
        return library(returned, args);
    }

    /** Adding a whole half would carry the number just below one half up to one. */
    private Instr round(Instr x) {
        Instr almostHalf = code.real(x, justBelow(0.5f));
        return code.op(Op.TRUNC, code.op(Op.FADD, x, code.op(Op.COPYSIGN, almostHalf, x)));
    }

    private Instr byMagnitude(Instr x, Instr y, Instr ifNeither, Instr ifSmallerX, Instr ifSmallerY) {
        Instr sizeX = code.op(Op.FABS, x);
        Instr sizeY = code.op(Op.FABS, y);
        Instr otherwise = code.select(code.op(Op.FLT, sizeY, sizeX), ifSmallerY, ifNeither);
        return code.select(code.op(Op.FLT, sizeX, sizeY), ifSmallerX, otherwise);
    }

    private Instr fract(Instr x) throws CompileException {
        Instr floor = code.op(Op.FLOOR, x);
        call.pointer(1, element).store(lane(), floor);
        Instr rest = code.op(Op.FSUB, x, floor);
        Instr capped = code.select(code.withReal(Op.FEQ, rest, 1), code.real(x, justBelow(1)), rest);
        Instr keepsSign = code.op(Op.OR, code.isInfinite(x), code.withReal(Op.FEQ, x, 0));
        return code.select(keepsSign, code.op(Op.COPYSIGN, code.real(x, 0), x), capped);
    }

    private Instr modf(Instr x) throws CompileException {
        Instr whole = code.op(Op.TRUNC, x);
        call.pointer(1, element).store(lane(), whole);
        Instr rest = code.select(code.op(Op.FEQ, x, whole), code.real(x, 0), code.op(Op.FSUB, x, whole));
        return code.op(Op.COPYSIGN, rest, x);
    }

    private Instr nan() throws CompileException {
        if (element == Element.USHORT) {
            Instr payload = code.with(Op.AND, x(), Integer.lowestOneBit(HalfFunctions.QUIET_NAN) - 1);
            return code.with(Op.OR, payload, HalfFunctions.QUIET_NAN);
        }
        call.require(element == Element.UINT || element == Element.ULONG);
        boolean single = element == Element.UINT;
        long quiet = single ? Float.floatToRawIntBits(Float.NaN) : Double.doubleToRawLongBits(Double.NaN);
        Instr payload = code.with(Op.AND, x(), Long.lowestOneBit(quiet) - 1);
        return code.fromBits(code.with(Op.OR, payload, quiet), single ? Type.F32 : Type.F64);
    }

    private double justBelow(float value) {
        return element == Element.FLOAT ? Math.nextDown(value) : Math.nextDown((double) value);
    }
}
