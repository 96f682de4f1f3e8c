package dev.heterodyne.ncube.codegen;

import dev.heterodyne.core.analysis.Loops;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.ncube.isa.DataType;
import dev.heterodyne.ncube.isa.Opcode;
import dev.heterodyne.ncube.isa.Operation;
import org.jspecify.annotations.Nullable;

/** Selects the instructions for arithmetic, loads and stores. */
final class ValueSelector {
    private static final int SHIFT_MASK = Integer.SIZE - 1;

    private final StepWriter out;
    private final Conditions conditions;
    private final Loops loops;

    ValueSelector(StepWriter out, Conditions conditions, Loops loops) {
        this.out = out;
        this.conditions = conditions;
        this.loops = loops;
    }

    /** The instruction that combines a source with its destination as an operation does its second operand with its first. */
    private static @Nullable Operation inPlace(Op op) {
        return switch (op) {
            case ADD, FADD -> Operation.ADD;
            case SUB, FSUB -> Operation.SUB;
            case MUL, FMUL -> Operation.MUL;
            case DIV_S, FDIV -> Operation.DIV;
            case REM_S -> Operation.REM;
            case AND -> Operation.AND;
            case OR -> Operation.OR;
            case XOR -> Operation.XOR;
            case COPYSIGN -> Operation.SGN;
            default -> null;
        };
    }

    /** The same with the operands exchanged. */
    private static @Nullable Operation reversed(Operation operation) {
        return switch (operation) {
            case SUB -> Operation.SBR;
            case DIV -> Operation.DVR;
            case REM, SGN -> null;
            default -> operation;
        };
    }

    void compute(Instr instr, Argument result) {
        Op op = instr.op();
        Type type = instr.type();
        Operation operation = inPlace(op);
        if (op.isComparison() || (type == Type.I1 && (op == Op.AND || op == Op.OR))) {
            choose(instr, Argument.constant(1), Argument.constant(0), result);
        } else if (op == Op.ADDRESS_OF || (op == Op.ADD && isOffset(instr))) {
            out.perform(Opcode.of(Operation.MOVA), out.address(instr), result);
        } else if ((op == Op.ADD || op == Op.SUB) && isCarry(instr.arg(1))) {
            Instr below = instr.arg(1).arg(0);
            out.move(type, out.source(instr.arg(0)), result);
            out.perform(Operation.CMP, type, out.value(below.arg(0)), out.value(below.arg(1)));
            out.perform(op == Op.ADD ? Operation.ADC : Operation.SBB, type, Argument.constant(0), result);
        } else if (op == Op.SUB && instr.arg(0).isConstant(0)) {
            out.perform(Operation.NEG, type, out.source(instr.arg(1)), result);
        } else if (operation != null) {
            combine(operation, instr, result);
        } else {
            computeOther(instr, result);
        }
    }

    private boolean isOffset(Instr sum) {
        return sum.arg(1).isConstant() || out.isSymbol(sum.arg(0)) || out.isSymbol(sum.arg(1));
    }

    private static boolean isCarry(Instr value) {
        return value.op() == Op.SELECT
                && value.arg(0).op() == Op.LT_U
                && value.arg(1).isConstant(1)
                && value.arg(2).isConstant(0);
    }

    /** Starts from an operand that is not needed again, if there is one, so that the copy can go. */
    void combine(Operation operation, Instr instr, Argument result) {
        Operation reversed = reversed(operation);
        boolean swaps = reversed != null && !endsAt(instr.arg(0), instr) && endsAt(instr.arg(1), instr);
        out.move(instr.type(), out.source(instr.arg(swaps ? 1 : 0)), result);
        out.perform(
                reversed != null && swaps ? reversed : operation,
                instr.type(),
                out.source(instr.arg(swaps ? 0 : 1)),
                result);
    }

    private boolean endsAt(Instr value, Instr user) {
        return value.hasBlock()
                && !out.isWanted(value)
                && !out.folding.isLoadFor(value, user)
                && loops.loopOf(value.block()) == loops.loopOf(user.block());
    }

    private void computeOther(Instr instr, Argument result) {
        Type type = instr.type();
        Instr first = instr.arg(0);
        switch (instr.op()) {
            case LOAD -> load(instr.cell(), out.address(first), result);
            case BITCAST -> out.move(type, out.source(first), result);
            case FNEG -> out.perform(Operation.NEG, type, out.source(first), result);
            case FSQRT -> out.perform(Operation.SQT, type, out.source(first), result);
            case FABS -> {
                out.move(type, out.source(first), result);
                out.perform(Operation.SGN, type, Argument.constant(0), result);
            }
            case CTZ -> {
                // It writes a byte, which only a register extends to a word.
                out.perform(Operation.FFO, type, out.source(first), Argument.register(Convention.RESULT));
                out.move(type, Argument.register(Convention.RESULT), result);
            }
            case S_TO_F -> convert(type == Type.F32 ? Operation.CVWR : Operation.CVWL, first, result);
            case F_TO_S -> convert(first.type() == Type.F32 ? Operation.CVRW : Operation.CVLW, first, result);
            case F_RESIZE -> convert(type == Type.F32 ? Operation.CVLR : Operation.CVRL, first, result);
            case SHL, SHR_S, SHR_U, ROTL -> shift(instr, result);
            case SELECT -> choose(first, out.value(instr.arg(1)), out.value(instr.arg(2)), result);
            case MIN_S, MIN_U, MAX_S, MAX_U -> extreme(instr, result);
            default -> throw new IllegalArgumentException("no instruction does " + instr);
        }
    }

    private void convert(Operation conversion, Instr value, Argument result) {
        out.perform(Opcode.of(conversion), out.source(value), result);
    }

    private void load(Cell cell, Argument from, Argument result) {
        if (cell.bytes() >= Integer.BYTES) {
            out.move(cell.type(), from, result);
            return;
        }
        out.perform(Opcode.of(cell.bytes() == 1 ? Operation.CVBW : Operation.CVHW), from, result);
        if (cell == Cell.U8 || cell == Cell.U16) {
            out.perform(Operation.AND, Type.I32, Argument.constant(cell == Cell.U8 ? 0xff : 0xffff), result);
        }
    }

    private void shift(Instr instr, Argument result) {
        Op op = instr.op();
        Instr count = instr.arg(1);
        Argument amount;
        if (count.isConstant()) {
            amount = Argument.constant((count.immediate() & SHIFT_MASK) * (op == Op.SHL ? 1 : -1));
        } else {
            amount = new Argument.Direct(out.temporary(Type.I32));
            out.move(Type.I32, out.source(count), amount);
            out.perform(Operation.AND, Type.I32, Argument.constant(SHIFT_MASK), amount);
            if (op != Op.SHL) {
                out.perform(Operation.NEG, Type.I32, amount, amount);
            }
        }
        out.move(Type.I32, out.source(instr.arg(0)), result);
        out.perform(
                op == Op.ROTL ? Operation.ROT : op == Op.SHR_S ? Operation.SFA : Operation.SFT,
                Type.I32,
                amount,
                result);
    }

    private void choose(Instr condition, Argument ifTrue, Argument ifFalse, Argument result) {
        int first = out.newLabel();
        int second = out.newLabel();
        Type type = out.root().type();
        if (ifFalse instanceof Argument.Fixed || ifTrue instanceof Argument.Fixed) {
            boolean presetsFalse = ifFalse instanceof Argument.Fixed;
            out.move(type, presetsFalse ? ifFalse : ifTrue, result);
            conditions.test(condition, first, second);
            out.place(presetsFalse ? first : second);
            out.move(type, presetsFalse ? ifTrue : ifFalse, result);
            out.place(presetsFalse ? second : first);
        } else {
            conditions.test(condition, first, second);
            moveEither(first, ifTrue, second, ifFalse, result);
        }
    }

    private void moveEither(int first, Argument one, int second, Argument other, Argument result) {
        int done = out.newLabel();
        out.place(first);
        out.move(out.root().type(), one, result);
        out.add(new Step.Jump(done));
        out.place(second);
        out.move(out.root().type(), other, result);
        out.place(done);
    }

    private void extreme(Instr instr, Argument result) {
        Op op = instr.op();
        Argument one = out.value(instr.arg(0));
        Argument other = out.value(instr.arg(1));
        int less = out.newLabel();
        int notLess = out.newLabel();
        boolean least = op == Op.MIN_S || op == Op.MIN_U;
        conditions.compare(op == Op.MIN_S || op == Op.MAX_S ? Op.LT_S : Op.LT_U, Type.I32, one, other, less, notLess);
        moveEither(less, least ? one : other, notLess, least ? other : one, result);
    }

    void store(Instr store) {
        Instr value = store.arg(1);
        Argument place = out.address(store.arg(0));
        if (store.cell().bytes() < Integer.BYTES) {
            DataType type = store.cell().bytes() == 1 ? DataType.BYTE : DataType.HALFWORD;
            out.perform(Opcode.of(Operation.MOV, type), out.narrowSource(value, type), place);
            return;
        }
        Operation operation = out.folding.movesTo(value, store) ? inPlace(value.op()) : null;
        Operation reversed = operation == null ? null : reversed(operation);
        if (operation != null && isOldValue(value.arg(0), store)) {
            out.perform(operation, value.type(), out.source(value.arg(1)), place);
        } else if (reversed != null && isOldValue(value.arg(1), store)) {
            out.perform(reversed, value.type(), out.source(value.arg(0)), place);
        } else {
            out.move(value.type(), out.source(value), place);
        }
    }

    private boolean isOldValue(Instr value, Instr store) {
        return out.folding.isLoadFor(value, store) && value.arg(0) == store.arg(0);
    }
}
