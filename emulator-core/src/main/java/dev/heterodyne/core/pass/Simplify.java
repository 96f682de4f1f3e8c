package dev.heterodyne.core.pass;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * Folds constants, applies the algebraic rules and merges equal computations, in one walk of the dominator tree.
 *
 * <p>Rules make their replacements through {@link #make}, which simplifies those in turn.
 */
final class Simplify {
    /** How deep rules may call on rules. It bounds both the stack and the work for one instruction. */
    private static final int MAX_DEPTH = 16;

    private final Function function;
    private final @Nullable ValueTable values;
    private Block block;
    private Location location = Location.UNKNOWN;
    private int depth;

    /** With no table, equal computations are not merged. */
    Simplify(Function function, @Nullable ValueTable values) {
        this.function = function;
        this.values = values;
        block = function.entry();
    }

    /** The function has no unreachable block. */
    static void run(Function function) {
        Dominators dominators = new Dominators(new Cfg(function));
        Simplify pass = new Simplify(function, new ValueTable(dominators));
        for (Block block : dominators.preorder()) {
            pass.rewrite(block);
        }
    }

    private void rewrite(Block next) {
        block = next;
        RemoveTrivialPhis.run(block);
        for (Instr instr : block.takeBody()) {
            location = instr.location();
            if (ValueTable.isMovable(instr)) {
                instr.replaceWith(place(instr));
            } else if (instr.op() == Op.STORE) {
                block.append(storeUncast(instr));
            } else {
                if (instr.op() == Op.BRANCH && ConditionRules.isNegation(instr.arg(0))) {
                    instr.setArg(0, instr.arg(0).arg(0));
                    instr.setBlocks(instr.blocks().get(1), instr.blocks().get(0));
                }
                block.append(instr);
            }
        }
    }

    private Instr storeUncast(Instr store) {
        Instr value = store.arg(1);
        if (value.op() != Op.BITCAST || store.cell() != Cell.of(value.type())) {
            return store;
        }
        Access access = new Access(
                store.space(), Cell.of(value.arg(0).type()), store.access().alignment());
        return function.create(Op.STORE, Type.VOID, 0, access, location, store.arg(0), value.arg(0));
    }

    /** The simplest value known to equal the instruction's, which joins the block if there is none. */
    private Instr place(Instr instr) {
        if (values == null) {
            return placeAnew(instr);
        }
        ValueTable.Key computation = new ValueTable.Key(instr);
        Instr value = values.find(computation, block);
        if (value == null) {
            value = placeAnew(instr);
            values.remember(computation, value, block);
        }
        return value;
    }

    private Instr placeAnew(Instr instr) {
        Instr value = null;
        if (instr.op().isArithmetic() && depth < MAX_DEPTH) {
            depth++;
            value = simpler(instr);
            depth--;
        }
        if (value == null) {
            value = instr;
            block.append(instr);
        }
        return value;
    }

    private @Nullable Instr simpler(Instr instr) {
        Instr first = instr.arg(0);
        if (first.isConstant() && ValueTable.commutes(instr.op())) {
            instr.setArg(0, instr.arg(1));
            instr.setArg(1, first);
        }
        Instr folded = fold(instr);
        if (folded != null) {
            return folded;
        }
        return switch (instr.op().form()) {
            case INTEGER_BINARY, BITWISE, SHIFT -> {
                Instr simpler = IntegerRules.apply(this, instr);
                yield simpler == null && instr.type() == Type.I64 ? WidthRules.applyToWide(this, instr) : simpler;
            }
            case INTEGER_COMPARE -> ConditionRules.applyToComparison(this, instr);
            case SELECT -> ConditionRules.applyToSelect(this, instr);
            case CONVERSION -> WidthRules.applyToConversion(this, instr);
            default -> instr.op() == Op.FNEG && first.op() == Op.FNEG ? first.arg(0) : null;
        };
    }

    /** Computes an operation whose operands are constants, except that one may be a choice between two. */
    private @Nullable Instr fold(Instr instr) {
        Instr choice = null;
        for (int i = 0; i < instr.argCount(); i++) {
            Instr arg = instr.arg(i);
            if (choice == null && isChoiceOfConstants(arg) && instr.op() != Op.SELECT) {
                choice = arg;
            } else if (!arg.isConstant()) {
                return null;
            }
        }
        return choice == null
                ? evaluate(instr, 0)
                : make(Op.SELECT, instr.type(), choice.arg(0), evaluate(instr, 1), evaluate(instr, 2));
    }

    static boolean isChoiceOfConstants(Instr value) {
        return value.op() == Op.SELECT
                && value.arg(1).isConstant()
                && value.arg(2).isConstant();
    }

    private Instr evaluate(Instr instr, int arm) {
        long[] bits = new long[3];
        for (int i = 0; i < instr.argCount(); i++) {
            bits[i] = (instr.arg(i).isConstant() ? instr.arg(i) : instr.arg(i).arg(arm)).immediate();
        }
        return constant(
                instr.type(),
                Arithmetic.evaluate(instr.op(), instr.type(), instr.arg(0).type(), bits[0], bits[1], bits[2]));
    }

    void moveTo(Block next) {
        block = next;
    }

    Instr make(Op op, Type type, Instr... args) {
        return place(function.create(op, type, 0, null, location, args));
    }

    /** An operation whose result has the type of its first operand, or a comparison. */
    Instr binary(Op op, Instr a, Instr b) {
        return make(op, op.isComparison() ? Type.I1 : a.type(), a, b);
    }

    Instr binary(Op op, Instr a, long b) {
        return binary(op, a, constant(op.form() == Op.Form.SHIFT ? Type.I32 : a.type(), b));
    }

    Instr not(Instr value) {
        return binary(Op.XOR, value, -1);
    }

    Instr constant(Type type, long bits) {
        return function.constant(type, bits);
    }
}
