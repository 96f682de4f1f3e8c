package dev.heterodyne.ncube.node;

import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.ncube.isa.Flag;
import dev.heterodyne.ncube.isa.Operation;

/** The flags around one instruction. Each is a slot of its own, and is computed only if later code may read it. */
final class Flags {
    private final Emitter out;
    private final int wanted;

    Flags(Emitter out, int wanted) {
        this.out = out;
        this.wanted = wanted;
    }

    boolean wants(Flag flag) {
        return (wanted & flag.bit()) != 0;
    }

    boolean wantsAny() {
        return wanted != 0;
    }

    Instr get(Flag flag) {
        return out.op(Op.NE, out.get(NodeInstructions.FIRST_FLAG + flag.position), 0);
    }

    /** A flag as 0 or 1 in an I32. */
    Instr number(Flag flag) {
        return out.select(get(flag), out.i32(1), out.i32(0));
    }

    void set(Flag flag, Instr holds) {
        if (wants(flag)) {
            out.set(NodeInstructions.FIRST_FLAG + flag.position, out.select(holds, out.i64(1), out.i64(0)));
        }
    }

    void set(Flag flag, boolean holds) {
        set(flag, out.constant(Type.I1, holds ? 1 : 0));
    }

    /** Sets the flags as most instructions do for their result. An integer leaves C alone. */
    Instr describe(Instr result) {
        if (wantsAny()) {
            order(result, out.constant(result.type(), 0));
        }
        return result;
    }

    void compare(Instr left, Instr right) {
        order(left, right);
        if (!left.type().isFloat()) {
            // Sign extension keeps the unsigned order of bytes and halfwords.
            set(Flag.C, out.op(Op.LT_U, left, right));
        } else if (wants(Flag.U)) {
            set(Flag.U, out.op(Op.OR, out.op(Op.FNE, left, left), out.op(Op.FNE, right, right)));
        }
    }

    private void order(Instr left, Instr right) {
        boolean real = left.type().isFloat();
        Instr less = out.op(real ? Op.FLT : Op.LT_S, left, right);
        set(Flag.N, less);
        set(Flag.Z, out.op(real ? Op.FEQ : Op.EQ, left, right));
        set(Flag.V, false);
        set(Flag.U, false);
        if (real) {
            set(Flag.C, less);
        }
    }

    /** Whether a branch is taken. */
    Instr condition(Operation branch) {
        return switch (branch) {
            case BG -> out.not(orEqual(get(Flag.N)));
            case BLE -> orEqual(get(Flag.N));
            case BGE -> out.not(get(Flag.N));
            case BL -> get(Flag.N);
            case BGU -> notOrUnordered(orEqual(get(Flag.C)));
            case BGEU -> notOrUnordered(get(Flag.C));
            case BLEU -> out.op(Op.OR, orEqual(get(Flag.C)), get(Flag.U));
            case BLU -> out.op(Op.OR, get(Flag.C), get(Flag.U));
            case BNE -> out.not(get(Flag.Z));
            case BE -> get(Flag.Z);
            case BNV -> out.not(get(Flag.V));
            case BV -> get(Flag.V);
            default -> out.constant(Type.I1, 1);
        };
    }

    /** One comparison, where both flags come from the same operands. */
    private Instr orEqual(Instr less) {
        Instr equal = get(Flag.Z);
        Op joined =
                less.op() == Op.LT_S ? Op.LE_S : less.op() == Op.LT_U ? Op.LE_U : less.op() == Op.FLT ? Op.FLE : null;
        boolean alike = joined != null
                && (equal.op() == Op.EQ || equal.op() == Op.FEQ)
                && ((less.arg(0) == equal.arg(0) && less.arg(1) == equal.arg(1))
                        || (less.arg(0) == equal.arg(1) && less.arg(1) == equal.arg(0)));
        return joined != null && alike ? out.op(joined, less.arg(0), less.arg(1)) : out.op(Op.OR, less, equal);
    }

    /** A comparison of reals that is still in sight is false whenever it set U. */
    private Instr notOrUnordered(Instr below) {
        return below.op() == Op.FLT || below.op() == Op.FLE
                ? out.not(below)
                : out.op(Op.OR, out.not(below), get(Flag.U));
    }
}
