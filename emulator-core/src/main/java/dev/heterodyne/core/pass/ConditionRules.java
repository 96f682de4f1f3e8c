package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import org.jspecify.annotations.Nullable;

/** Identities of comparisons and selections. A rule gives null where it does not apply. */
final class ConditionRules {
    private ConditionRules() {}

    static boolean isNegation(Instr condition) {
        return condition.op() == Op.XOR && condition.arg(1).isConstant(1);
    }

    /** The comparison that is true exactly when the given one is false. A NaN leaves FLT and FLE without one. */
    static @Nullable Instr opposite(Simplify out, Instr comparison) {
        Op opposite = switch (comparison.op()) {
            case EQ -> Op.NE;
            case NE -> Op.EQ;
            case LT_S -> Op.LE_S;
            case LE_S -> Op.LT_S;
            case LT_U -> Op.LE_U;
            case LE_U -> Op.LT_U;
            case FEQ -> Op.FNE;
            case FNE -> Op.FEQ;
            default -> null;
        };
        if (opposite == null) {
            return null;
        }
        int first = ValueTable.commutes(opposite) ? 0 : 1;
        return out.binary(opposite, comparison.arg(first), comparison.arg(1 - first));
    }

    static @Nullable Instr applyToComparison(Simplify out, Instr instr) {
        Op op = instr.op();
        Instr a = instr.arg(0);
        Instr b = instr.arg(1);
        if (a == b || (op == Op.LT_U && b.isConstant(0)) || (op == Op.LE_U && a.isConstant(0))) {
            return out.constant(Type.I1, op == Op.EQ || op == Op.LE_S || op == Op.LE_U ? 1 : 0);
        }
        if (a.type() != Type.I64) {
            return null;
        }
        if (WidthRules.fits(Op.SEXT, a) && WidthRules.fits(Op.SEXT, b)) {
            return out.binary(op, WidthRules.narrow(out, a), WidthRules.narrow(out, b));
        }
        if (WidthRules.fits(Op.ZEXT, a) && WidthRules.fits(Op.ZEXT, b)) {
            Op unsigned = op == Op.LT_S ? Op.LT_U : op == Op.LE_S ? Op.LE_U : op;
            return out.binary(unsigned, WidthRules.narrow(out, a), WidthRules.narrow(out, b));
        }
        return null;
    }

    static @Nullable Instr applyToSelect(Simplify out, Instr instr) {
        Instr condition = instr.arg(0);
        Instr ifTrue = instr.arg(1);
        Instr ifFalse = instr.arg(2);
        if (condition.isConstant() || ifTrue == ifFalse) {
            return condition.isConstant(1) ? ifTrue : ifFalse;
        }
        if (isNegation(condition)) {
            return out.make(Op.SELECT, instr.type(), condition.arg(0), ifFalse, ifTrue);
        }
        if (instr.type() == Type.I1) {
            return logic(out, condition, ifTrue, ifFalse);
        }
        return switch (condition.op()) {
            case LT_S, LE_S -> extreme(out, instr, Op.MIN_S, Op.MAX_S);
            case LT_U, LE_U -> extreme(out, instr, Op.MIN_U, Op.MAX_U);
            default -> null;
        };
    }

    private static @Nullable Instr logic(Simplify out, Instr condition, Instr ifTrue, Instr ifFalse) {
        if (ifTrue.isConstant()) {
            return ifTrue.isConstant(1)
                    ? out.binary(Op.OR, condition, ifFalse)
                    : out.binary(Op.AND, out.not(condition), ifFalse);
        }
        if (ifFalse.isConstant()) {
            return ifFalse.isConstant(1)
                    ? out.binary(Op.OR, out.not(condition), ifTrue)
                    : out.binary(Op.AND, condition, ifTrue);
        }
        return null;
    }

    private static @Nullable Instr extreme(Simplify out, Instr select, Op min, Op max) {
        Instr less = select.arg(0).arg(0);
        Instr greater = select.arg(0).arg(1);
        if (select.arg(1) == less && select.arg(2) == greater) {
            return out.binary(min, less, greater);
        }
        return select.arg(1) == greater && select.arg(2) == less ? out.binary(max, less, greater) : null;
    }
}
