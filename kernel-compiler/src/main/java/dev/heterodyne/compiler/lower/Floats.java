package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Opcode;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.compiler.math.MathLibrary;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** LLVM's floating-point instructions and intrinsics, on one element. A half is held as its bits, in an I32. */
final class Floats {
    private final Emitter emit;
    private final Builder builder;

    Floats(Emitter emit) {
        this.emit = emit;
        builder = emit.builder();
    }

    /** A lane of a type as something to compute with: a half becomes a float, and all else stays. */
    Instr open(Instr lane, LlvmType type) {
        return isHalf(type) ? builder.convert(Op.HALF_TO_F, Type.F32, lane) : lane;
    }

    /** Rounds a float or a double to a lane of a floating-point type. */
    Instr close(Instr value, LlvmType type) {
        if (isHalf(type)) {
            Instr single = value.type() == Type.F64 ? roundToOdd(value) : value;
            return emit.noteExtended(builder.convert(Op.F_TO_HALF, Type.I32, single), 16, false);
        }
        Type wanted = workingType(type);
        return value.type() == wanted ? value : builder.convert(Op.F_RESIZE, wanted, value);
    }

    static Type workingType(LlvmType type) {
        return type.bits() == 64 ? Type.F64 : Type.F32;
    }

    private static boolean isHalf(LlvmType type) {
        return type.kind() == LlvmType.Kind.FLOAT && type.bits() == 16;
    }

    /** A float whose last bit tells whether anything was lost, so that rounding it again rounds only once. */
    private Instr roundToOdd(Instr value) {
        Instr nearest = builder.convert(Op.F_RESIZE, Type.F32, value);
        Instr back = builder.convert(Op.F_RESIZE, Type.F64, nearest);
        Instr overshot = builder.op(Op.FLT, builder.op(Op.FABS, value), builder.op(Op.FABS, back));
        Instr truncated = emit.op(Op.SUB, emit.bitcast(nearest, Type.I32), emit.number(overshot, Type.I32));
        Instr inexact = emit.number(builder.op(Op.FNE, value, back), Type.I32);
        return emit.bitcast(emit.op(Op.OR, truncated, inexact), Type.F32);
    }

    Instr apply(Opcode opcode, Instr... args) {
        return switch (opcode) {
            case FADD -> builder.op(Op.FADD, args);
            case FSUB -> builder.op(Op.FSUB, args);
            case FMUL -> builder.op(Op.FMUL, args);
            case FDIV -> builder.op(Op.FDIV, args);
            case FNEG -> builder.op(Op.FNEG, args);
            case FREM -> library("fmod", args);
            default -> throw new IllegalArgumentException(opcode + " is no floating-point operation");
        };
    }

    /** Compares under one of {@code fcmp}'s predicates. */
    Instr compare(String predicate, Instr one, Instr other) {
        return switch (predicate) {
            case "false", "true" -> builder.bool(predicate.equals("true"));
            case "oeq" -> builder.op(Op.FEQ, one, other);
            case "une" -> builder.op(Op.FNE, one, other);
            case "olt" -> builder.op(Op.FLT, one, other);
            case "ole" -> builder.op(Op.FLE, one, other);
            case "ogt" -> builder.op(Op.FLT, other, one);
            case "oge" -> builder.op(Op.FLE, other, one);
            case "one" -> emit.op(Op.OR, builder.op(Op.FLT, one, other), builder.op(Op.FLT, other, one));
            case "uno" -> emit.op(Op.OR, isNaN(one), isNaN(other));
            case "ord" -> emit.not(compare("uno", one, other));
            case "ueq" -> emit.not(compare("one", one, other));
            case "ult" -> emit.not(compare("oge", one, other));
            case "ule" -> emit.not(compare("ogt", one, other));
            case "ugt" -> emit.not(compare("ole", one, other));
            case "uge" -> emit.not(compare("olt", one, other));
            default -> throw new Refusal("the comparison " + predicate + " is not supported");
        };
    }

    private Instr isNaN(Instr value) {
        return value.isConstant(0) ? builder.bool(false) : builder.op(Op.FNE, value, value);
    }

    /** The result, or null if there is no such intrinsic. Sums and products count too, for reductions. */
    @Nullable
    Instr intrinsic(String name, Instr... args) {
        return switch (name) {
            case "fadd" -> builder.op(Op.FADD, args);
            case "fmul" -> builder.op(Op.FMUL, args);
            case "fmuladd", "fma" -> builder.op(Op.FMA, args);
            case "sqrt" -> builder.op(Op.FSQRT, args);
            case "fabs" -> builder.op(Op.FABS, args);
            case "copysign" -> builder.op(Op.COPYSIGN, args);
            case "floor" -> builder.op(Op.FLOOR, args);
            case "ceil" -> builder.op(Op.CEIL, args);
            case "trunc" -> builder.op(Op.TRUNC, args);
            case "rint", "nearbyint", "roundeven" -> builder.op(Op.RINT, args);
            case "round" -> round(args[0]);
            case "minnum", "minimumnum", "fmin" -> builder.op(Op.FMIN, args);
            case "maxnum", "maximumnum", "fmax" -> builder.op(Op.FMAX, args);
            case "minimum", "fminimum" -> strictExtreme(Op.FMIN, args[0], args[1]);
            case "maximum", "fmaximum" -> strictExtreme(Op.FMAX, args[0], args[1]);
            case "canonicalize" -> args[0];
            case "powi" -> library("pown", args);
            case "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh" -> library(name, args);
            case "exp", "exp2", "exp10", "log", "log2", "log10", "pow", "ldexp" -> library(name, args);
            default -> null;
        };
    }

    /** Unlike the plain operation, it yields NaN if either operand is one, and puts -0 below +0. */
    private Instr strictExtreme(Op op, Instr one, Instr other) {
        Type bits = Bits.limbType(one.type().bits());
        Instr merged = emit.op(op == Op.FMIN ? Op.OR : Op.AND, emit.bitcast(one, bits), emit.bitcast(other, bits));
        Instr ordered =
                emit.select(compare("oeq", one, other), emit.bitcast(merged, one.type()), builder.op(op, one, other));
        return emit.select(compare("uno", one, other), builder.op(Op.FADD, one, other), ordered);
    }

    /** Halves go away from zero. Adding just under a half cannot carry a value that is below one over it. */
    private Instr round(Instr value) {
        double underHalf = value.type() == Type.F32 ? Math.nextDown(0.5f) : Math.nextDown(0.5);
        Instr nudge = builder.op(Op.COPYSIGN, builder.real(value.type(), underHalf), value);
        return builder.op(Op.TRUNC, builder.op(Op.FADD, value, nudge));
    }

    private Instr library(String name, Instr... args) {
        Optional<Function> function = MathLibrary.find(name + (args[0].type() == Type.F32 ? "_f32" : "_f64"));
        if (function.isEmpty()) {
            throw new Refusal("the math library has no " + name);
        }
        return builder.call(function.get(), args);
    }

    /**
     * Tests for the classes of {@code llvm.is.fpclass}. Its mask has signalling and quiet NaN, and then the eight others
     * from minus to plus infinity.
     */
    Instr isInClasses(Instr bits, int width, int mask) {
        int fraction = width == 64 ? 52 : width == 32 ? 23 : 10;
        long sign = 1L << (width - 1);
        long infinity = sign - (1L << fraction);
        long quiet = infinity + (1L << (fraction - 1));
        long[] bounds = {0, 1, 1L << fraction, infinity, infinity + 1};
        Instr magnitude = emit.op(Op.AND, bits, sign - 1);
        Instr result =
                emit.op(Op.OR, within(mask, magnitude, infinity + 1, quiet), within(mask >> 1, magnitude, quiet, sign));
        for (int i = 0; i < 4; i++) {
            result = emit.op(Op.OR, result, within(mask >> (6 + i), bits, bounds[i], bounds[i + 1]));
            result = emit.op(Op.OR, result, within(mask >> (5 - i), bits, sign + bounds[i], sign + bounds[i + 1]));
        }
        return result;
    }

    private Instr within(int wanted, Instr bits, long from, long below) {
        return (wanted & 1) == 0 ? builder.bool(false) : emit.op(Op.LT_U, emit.op(Op.SUB, bits, from), below - from);
    }
}
