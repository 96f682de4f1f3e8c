package dev.heterodyne.ncube.codegen;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.ncube.isa.Operation;

/** Turns conditions into comparisons and branches. */
final class Conditions {
    private final StepWriter out;

    Conditions(StepWriter out) {
        this.out = out;
    }

    /** Goes to one of two labels. Jumps that turn out to lead nowhere else are removed later. */
    void test(Instr condition, int ifTrue, int ifFalse) {
        test(condition, ifTrue, ifFalse, 0);
    }

    private void test(Instr condition, int ifTrue, int ifFalse, int depth) {
        Op op = condition.op();
        boolean isRoot = condition == out.root();
        boolean opens = isRoot || (out.folding.isUsedOnce(condition) && depth < Folding.DEEPEST_CONDITION);
        if (op.isComparison()) {
            // A comparison is made again for each use, which is no longer than testing a saved result.
            boolean moves =
                    isRoot || (depth == 0 && isOperandOfRoot(condition) && out.folding.movesTo(condition, out.root()));
            Instr left = condition.arg(0);
            Instr right = condition.arg(1);
            compare(
                    op,
                    left.type(),
                    moves ? out.source(left) : out.value(left),
                    moves ? out.source(right) : out.value(right),
                    ifTrue,
                    ifFalse);
        } else if (opens && op == Op.XOR && condition.arg(1).isConstant(1)) {
            test(condition.arg(0), ifFalse, ifTrue, depth + 1);
        } else if (opens && (op == Op.AND || op == Op.OR)) {
            int second = out.newLabel();
            test(condition.arg(0), op == Op.AND ? second : ifTrue, op == Op.AND ? ifFalse : second, depth + 1);
            out.place(second);
            test(condition.arg(1), ifTrue, ifFalse, depth + 1);
        } else if (opens && !isRoot && op == Op.SELECT) {
            int first = out.newLabel();
            int second = out.newLabel();
            test(condition.arg(0), first, second, depth + 1);
            out.place(first);
            test(condition.arg(1), ifTrue, ifFalse, depth + 1);
            out.place(second);
            test(condition.arg(2), ifTrue, ifFalse, depth + 1);
        } else {
            compare(Op.NE, Type.I32, out.value(condition), Argument.constant(0), ifTrue, ifFalse);
        }
    }

    private boolean isOperandOfRoot(Instr value) {
        return out.root().arg(0) == value;
    }

    /** With a NaN, the signed branches for less are not taken and the unsigned ones for greater are. */
    void compare(Op op, Type type, Argument left, Argument right, int ifTrue, int ifFalse) {
        out.perform(Operation.CMP, type, left, right);
        out.add(
                switch (op) {
                    case EQ, FEQ -> new Step.Branch(Operation.BE, Operation.BNE, ifTrue);
                    case NE, FNE -> new Step.Branch(Operation.BNE, Operation.BE, ifTrue);
                    case LT_S -> new Step.Branch(Operation.BL, Operation.BGE, ifTrue);
                    case LE_S -> new Step.Branch(Operation.BLE, Operation.BG, ifTrue);
                    case LT_U -> new Step.Branch(Operation.BLU, Operation.BGEU, ifTrue);
                    case LE_U -> new Step.Branch(Operation.BLEU, Operation.BGU, ifTrue);
                    case FLT -> new Step.Branch(Operation.BL, Operation.BGEU, ifTrue);
                    case FLE -> new Step.Branch(Operation.BLE, Operation.BGU, ifTrue);
                    default -> throw new IllegalArgumentException(op + " is no comparison");
                });
        out.add(new Step.Jump(ifFalse));
    }
}
