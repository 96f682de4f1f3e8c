package dev.heterodyne.core.interp;

import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import org.jspecify.annotations.Nullable;

/** An instruction, with everything that the interpreter needs of it at hand. Operands are indices into a frame. */
final class Step {
    static final int ARITHMETIC = 0;
    static final int LOAD = 1;
    static final int STORE = 2;
    static final int JUMP = 3;
    static final int BRANCH = 4;
    static final int BARRIER = 5;
    static final int RETURN = 6;
    static final int OTHER = 7;

    private static final int[] NONE = {};

    /** A way out of a block, with the copies that stand for the target's phis. */
    static final class Edge {
        static final Edge ABSENT = new Edge();

        int target;
        int[] sources = NONE;
        int[] destinations = NONE;

        /** Set on the edges that close cycles, where a request to stop is seen. */
        @Nullable
        Location poll;
    }

    final Instr instr;
    final int kind;
    final Op op;
    final Type type;
    final Type operandType;
    int result;
    int a;
    int b;
    int c;

    Cell cell = Cell.I32;
    Space space = Space.GLOBAL;
    int extent;
    Edge taken = Edge.ABSENT;
    Edge notTaken = Edge.ABSENT;

    /** The arguments of a call, or the values that are live across a barrier. */
    int[] values = NONE;

    @Nullable
    Code callee;

    Step(Instr instr) {
        this.instr = instr;
        op = instr.op();
        type = instr.type();
        operandType = instr.argCount() > 0 ? instr.arg(0).type() : Type.VOID;
        kind = switch (op) {
            case LOAD -> LOAD;
            case STORE -> STORE;
            case JUMP -> JUMP;
            case BRANCH -> BRANCH;
            case BARRIER -> BARRIER;
            case RETURN -> RETURN;
            default -> op.isArithmetic() ? ARITHMETIC : OTHER;
        };
    }
}
