package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.Opcode;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;

/** LLVM's integer instructions, at any width. */
final class Integers {
    private final Emitter emit;
    private final WideIntegers wide;

    Integers(Emitter emit) {
        this.emit = emit;
        wide = new WideIntegers(emit);
    }

    /** A constant, sign-extended to the width. */
    Bits constant(int width, long value) {
        Instr[] limbs = new Instr[Bits.limbCount(width)];
        for (int i = 0; i < limbs.length; i++) {
            limbs[i] = emit.builder().constant(Bits.limbType(width), i == 0 ? value : value >> 63);
        }
        return new Bits(width, limbs);
    }

    Bits apply(Opcode opcode, Bits left, long right) {
        return apply(opcode, left, constant(left.width(), right));
    }

    Bits apply(Opcode opcode, Bits left, Bits right) {
        Op op = opFor(opcode);
        int width = left.width();
        if (width == 1 && op.form() != Op.Form.BITWISE) {
            return resize(apply(opcode, resize(left, 32, false), resize(right, 32, false)), 1, false);
        }
        boolean signed = op == Op.DIV_S || op == Op.REM_S || op == Op.SHR_S;
        boolean readsUpperBits = signed || op == Op.DIV_U || op == Op.REM_U || op == Op.SHR_U;
        Instr[] first = readsUpperBits ? extended(left, signed) : left.limbs();
        if (op.form() == Op.Form.SHIFT) {
            // A count is taken modulo the register's width, so stray bits matter only in the narrowest types.
            Instr count = emit.low(width < 8 ? extended(right, false)[0] : right.first());
            return left.isWide()
                    ? new Bits(width, wide.shift(op, first, count))
                    : new Bits(width, emit.op(op, first[0], count));
        }
        Instr[] second = readsUpperBits ? extended(right, signed) : right.limbs();
        return left.isWide()
                ? new Bits(width, wide.apply(op, first, second))
                : new Bits(width, emit.op(op, first[0], second[0]));
    }

    private static Op opFor(Opcode opcode) {
        return switch (opcode) {
            case ADD -> Op.ADD;
            case SUB -> Op.SUB;
            case MUL -> Op.MUL;
            case UDIV -> Op.DIV_U;
            case SDIV -> Op.DIV_S;
            case UREM -> Op.REM_U;
            case SREM -> Op.REM_S;
            case SHL -> Op.SHL;
            case LSHR -> Op.SHR_U;
            case ASHR -> Op.SHR_S;
            case AND -> Op.AND;
            case OR -> Op.OR;
            case XOR -> Op.XOR;
            default -> throw new IllegalArgumentException(opcode + " is no integer operation");
        };
    }

    /** Compares under one of {@code icmp}'s predicates. */
    Instr compare(String predicate, Bits left, Bits right) {
        return switch (predicate) {
            case "eq" -> compare(Op.EQ, left, right);
            case "ne" -> compare(Op.NE, left, right);
            case "slt" -> compare(Op.LT_S, left, right);
            case "sle" -> compare(Op.LE_S, left, right);
            case "sgt" -> compare(Op.LT_S, right, left);
            case "sge" -> compare(Op.LE_S, right, left);
            case "ult" -> compare(Op.LT_U, left, right);
            case "ule" -> compare(Op.LE_U, left, right);
            case "ugt" -> compare(Op.LT_U, right, left);
            case "uge" -> compare(Op.LE_U, right, left);
            default -> throw new Refusal("the comparison " + predicate + " is not supported");
        };
    }

    Instr compare(Op op, Bits one, Bits other) {
        int width = one.width();
        // Sign extension keeps the unsigned order too, so it serves every comparison if it is there already.
        boolean signed = op == Op.LT_S
                || op == Op.LE_S
                || (width > 1 && emit.signedBits(one.first()) <= width && emit.signedBits(other.first()) <= width);
        if (one.isWide()) {
            return wide.compare(op, extended(one, signed), extended(other, signed));
        }
        return emit.op(op, register(one, signed), register(other, signed));
    }

    Instr isNegative(Bits value) {
        return compare(Op.LT_S, value, constant(value.width(), 0));
    }

    Bits select(Instr condition, Bits ifTrue, Bits ifFalse) {
        return new Bits(ifTrue.width(), wide.select(condition, ifTrue.limbs(), ifFalse.limbs()));
    }

    /** Truncates, or extends with zeros or the sign. */
    Bits resize(Bits value, int width, boolean signed) {
        Type type = Bits.limbType(width);
        if (width == value.width()) {
            return value;
        } else if (width == 1) {
            return new Bits(1, emit.op(Op.NE, emit.extend(emit.low(value.first()), 1, false), 0));
        } else if (value.width() == 1 && width <= 64) {
            Instr one = emit.builder().constant(type, signed ? -1 : 1);
            return new Bits(
                    width, emit.select(value.first(), one, emit.builder().constant(type, 0)));
        } else if (value.width() == 1) {
            return resize(resize(value, 64, signed), width, signed);
        }
        Instr[] source = width > value.width() ? extended(value, signed) : value.limbs();
        if (type == Type.I32) {
            return new Bits(width, emit.low(source[0]));
        }
        Instr[] limbs = new Instr[Bits.limbCount(width)];
        limbs[0] = source[0].type() == Type.I32 ? emit.widen(source[0], signed) : source[0];
        for (int i = 1; i < limbs.length; i++) {
            limbs[i] = i < source.length
                    ? source[i]
                    : signed
                            ? emit.op(Op.SHR_S, limbs[i - 1], 63)
                            : emit.builder().i64(0);
        }
        return new Bits(width, limbs);
    }

    /** The value as a whole I32 or I64, whichever is the first to hold it. */
    Instr register(Bits value, boolean signed) {
        return resize(value, value.width() <= 32 ? 32 : 64, signed).first();
    }

    /** Its limbs, with the spare bits of the last made zeros or copies of the sign. */
    Instr[] extended(Bits value, boolean signed) {
        Instr[] limbs = value.limbs().clone();
        int last = limbs.length - 1;
        limbs[last] = emit.extend(limbs[last], value.width() - 64 * last, signed);
        return limbs;
    }

    /** Cuts the same bits, lowest first, into pieces of another width. The widths of the parts may differ. */
    Bits[] regroup(Bits[] parts, int width, int count) {
        Bits[] pieces = new Bits[count];
        int part = 0;
        int used = 0;
        for (int i = 0; i < count; i++) {
            Bits piece = constant(width, 0);
            for (int filled = 0; filled < width; ) {
                Bits rest = used == 0 ? parts[part] : apply(Opcode.LSHR, parts[part], used);
                Bits placed = resize(rest, width, false);
                piece = apply(Opcode.OR, piece, filled == 0 ? placed : apply(Opcode.SHL, placed, filled));
                int taken = Math.min(width - filled, rest.width() - used);
                filled += taken;
                used += taken;
                if (used == rest.width()) {
                    part++;
                    used = 0;
                }
            }
            pieces[i] = piece;
        }
        return pieces;
    }
}
