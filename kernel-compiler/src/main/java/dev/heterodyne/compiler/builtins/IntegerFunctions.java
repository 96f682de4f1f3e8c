package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import org.jspecify.annotations.Nullable;

/** The integer functions (OpenCL 1.2, section 6.12.3). Narrow types are worked on in 32 bits, where nothing wraps. */
final class IntegerFunctions extends LanewiseFunctions {
    IntegerFunctions(Call call) {
        super(call);
    }

    @Override
    @Nullable
    Instr lowerLane() throws CompileException {
        if (call.name().equals("upsample")) {
            return upsample();
        }
        Instr result = switch (call.name()) {
            case "abs" -> abs(x());
            case "abs_diff" -> absDiff(x(), y());
            case "add_sat" -> addSat(x(), y());
            case "sub_sat" -> subSat(x(), y());
            case "hadd" -> halfSum(Op.AND, Op.ADD, x(), y());
            case "rhadd" -> halfSum(Op.OR, Op.SUB, x(), y());
            case "clamp" -> min(max(x(), y()), z());
            case "max" -> max(x(), y());
            case "min" -> min(x(), y());
            case "clz" -> clz(pattern());
            case "ctz" -> code.op(Op.CTZ, element.isNarrow() ? code.with(Op.OR, x(), ~element.mask()) : x());
            case "popcount" -> code.op(Op.POPCOUNT, pattern());
            case "rotate" -> rotate(pattern(), code.resize(y(), Type.I32));
            case "mul_hi" -> mulHi(x(), y());
            case "mad_hi" -> code.op(Op.ADD, mulHi(x(), y()), z());
            case "mad_sat" -> madSat(x(), y(), z());
            // What operands of more than 24 bits give is left to the implementation.
            case "mul24" -> code.op(Op.MUL, x(), y());
            case "mad24" -> code.op(Op.ADD, code.op(Op.MUL, x(), y()), z());
            default -> null;
        };
        return result == null ? null : code.zeroExtend(result, element);
    }

    /** The first argument as bits, without copies of its sign above them. */
    private Instr pattern() throws CompileException {
        return code.zeroExtend(call.lane(0, lane()), element);
    }

    private Instr min(Instr x, Instr y) {
        return code.op(element.choose(Op.MIN_S, Op.MIN_U), x, y);
    }

    private Instr max(Instr x, Instr y) {
        return code.op(element.choose(Op.MAX_S, Op.MAX_U), x, y);
    }

    private Instr abs(Instr x) {
        return element.isSigned() ? max(x, code.op(Op.SUB, code.integer(x, 0), x)) : x;
    }

    private Instr absDiff(Instr x, Instr y) {
        return code.op(Op.SUB, max(x, y), min(x, y));
    }

    /** The bits that differ count half; the others are the AND, rounding down, or part of the OR, rounding up. */
    private Instr halfSum(Op whole, Op combine, Instr x, Instr y) {
        Instr half = code.with(element.choose(Op.SHR_S, Op.SHR_U), code.op(Op.XOR, x, y), 1);
        return code.op(combine, code.op(whole, x, y), half);
    }

    private Instr addSat(Instr x, Instr y) {
        if (element.isNarrow()) {
            return saturateNarrow(code.op(Op.ADD, x, y));
        }
        if (!element.isSigned()) {
            return code.op(Op.ADD, x, min(y, code.builder().not(x)));
        }
        Instr sum = code.op(Op.ADD, x, y);
        Instr wrapped = code.op(Op.AND, code.op(Op.XOR, x, sum), code.op(Op.XOR, y, sum));
        return code.select(code.isNegative(wrapped), limitWithSignOf(x), sum);
    }

    private Instr subSat(Instr x, Instr y) {
        if (!element.isSigned()) {
            return code.op(Op.SUB, max(x, y), y);
        }
        Instr difference = code.op(Op.SUB, x, y);
        if (element.isNarrow()) {
            return saturateNarrow(difference);
        }
        Instr wrapped = code.op(Op.AND, code.op(Op.XOR, x, y), code.op(Op.XOR, x, difference));
        return code.select(code.isNegative(wrapped), limitWithSignOf(x), difference);
    }

    private Instr mulHi(Instr x, Instr y) {
        return element.isNarrow()
                ? code.with(Op.SHR_U, code.op(Op.MUL, x, y), element.bits())
                : code.op(element.choose(Op.MULHI_S, Op.MULHI_U), x, y);
    }

    private Instr madSat(Instr x, Instr y, Instr z) {
        Instr product = code.op(Op.MUL, x, y);
        if (element.isNarrow()) {
            return saturateNarrow(code.op(Op.ADD, product, z));
        }
        Instr productHigh = mulHi(x, y);
        if (!element.isSigned()) {
            return code.select(code.with(Op.EQ, productHigh, 0), addSat(product, z), code.integer(x, -1));
        }
        Instr low = code.op(Op.ADD, product, z);
        Instr carry = code.select(code.op(Op.LT_U, low, product), code.integer(x, 1), code.integer(x, 0));
        Instr high = code.op(Op.ADD, code.op(Op.ADD, productHigh, signOf(z)), carry);
        return code.select(code.op(Op.EQ, high, signOf(low)), low, limitWithSignOf(high));
    }

    private Instr saturateNarrow(Instr exact) {
        Instr capped = min(exact, code.integer(exact, element.max()));
        return element.isSigned() ? max(capped, code.integer(exact, element.min())) : capped;
    }

    /** All ones if negative, else zero. */
    private Instr signOf(Instr x) {
        return code.with(Op.SHR_S, x, element.bits() - 1);
    }

    private Instr limitWithSignOf(Instr x) {
        return code.with(Op.XOR, signOf(x), element.max());
    }

    private Instr clz(Instr pattern) {
        Instr zeros = code.op(Op.CLZ, pattern);
        return element.isNarrow() ? code.with(Op.SUB, zeros, Integer.SIZE - element.bits()) : zeros;
    }

    private Instr rotate(Instr pattern, Instr count) {
        if (!element.isNarrow()) {
            return code.op(Op.ROTL, pattern, count);
        }
        Instr shifted = code.op(Op.SHL, pattern, code.with(Op.AND, count, element.bits() - 1));
        return code.op(Op.OR, shifted, code.with(Op.SHR_U, shifted, element.bits()));
    }

    private Instr upsample() throws CompileException {
        Element lowElement = call.parameter(1).element();
        call.require(element.bits() < Long.SIZE && lowElement.isInteger() && lowElement.bits() == element.bits());
        Type wide = element.isNarrow() ? Type.I32 : Type.I64;
        Instr high = code.resize(pattern(), wide);
        Instr low = code.resize(code.zeroExtend(call.lane(1, lane()), element), wide);
        return code.op(Op.OR, code.with(Op.SHL, high, element.bits()), low);
    }
}
