package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.ConditionCode;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.cpu.FlagRecipe;
import dev.heterodyne.x86.cpu.Rflags;
import dev.heterodyne.x86.cpu.Slot;
import org.jspecify.annotations.Nullable;

/** Sets and reads the arithmetic flags. Where their {@link FlagRecipe} is known, a condition is just a comparison. */
final class Flags {
    private static final Probe EVALUATE = new Probe() {
        @Override
        public long fire(Object cpu, long first, long second) {
            return FlagRecipe.evaluate(((Cpu) cpu).flagRecipe, first, second);
        }
    };

    private final Operands x;
    private final Emitter out;
    private @Nullable Instr evaluated;

    Flags(Operands x) {
        this.x = x;
        out = x.out;
    }

    private void set(int recipe, Instr first, Instr second) {
        out.set(Slot.FLAG_RECIPE, out.i64(recipe));
        out.set(Slot.FLAG_FIRST, first);
        out.set(Slot.FLAG_SECOND, second);
    }

    /** From an I64 in the form of RFLAGS, with no other bits. */
    void setBits(Instr bits) {
        set(FlagRecipe.BITS, out.i64(0), bits);
    }

    /** ZF, SF and PF follow from the result, and an I64 in the form of RFLAGS has the rest. */
    void setResult(Instr result, int size, Instr others) {
        set(FlagRecipe.RESULT, x.signedWide(result, size), others);
    }

    void setSum(Instr left, Instr right, int size) {
        set(FlagRecipe.SUM + size, x.signedWide(left, size), x.signedWide(right, size));
    }

    void setDifference(Instr left, Instr right, int size) {
        set(FlagRecipe.DIFFERENCE + size, x.signedWide(left, size), x.signedWide(right, size));
    }

    /** From two F64. */
    void setReals(Instr left, Instr right) {
        set(FlagRecipe.REALS, out.convert(Op.BITCAST, Type.I64, left), out.convert(Op.BITCAST, Type.I64, right));
    }

    /** Replaces some flags, and keeps the others. */
    void change(int mask, Instr bits) {
        setBits(out.op(Op.OR, out.op(Op.AND, all(), ~mask), bits));
    }

    /** An I1 as one flag in the form of RFLAGS. */
    Instr bit(Instr condition, int flag) {
        return x.number(condition, Type.I64, flag);
    }

    private int knownRecipe() {
        Instr recipe = out.get(Slot.FLAG_RECIPE);
        return recipe.isConstant() ? (int) recipe.immediate() : -1;
    }

    /** All six, in the form of RFLAGS. This and every other reading come before the instruction sets them. */
    Instr all() {
        if (knownRecipe() == FlagRecipe.BITS) {
            return out.get(Slot.FLAG_SECOND);
        }
        if (evaluated == null) {
            out.publish(Slot.FLAG_RECIPE);
            evaluated = out.helper(EVALUATE, out.get(Slot.FLAG_FIRST), out.get(Slot.FLAG_SECOND));
        }
        return evaluated;
    }

    Instr carry() {
        return holds(ConditionCode.B);
    }

    /** One of iced-x86's conditions. Each odd one is followed by its opposite. */
    Instr holds(int condition) {
        if (condition % 2 == 0) {
            return out.not(holds(condition - 1));
        }
        int recipe = knownRecipe();
        Instr direct = recipe <= FlagRecipe.BITS
                ? null
                : directly(condition, recipe, out.get(Slot.FLAG_FIRST), out.get(Slot.FLAG_SECOND));
        if (direct != null) {
            return direct;
        }
        return switch (condition) {
            case ConditionCode.O -> x.isSet(all(), Rflags.OF);
            case ConditionCode.B -> x.isSet(all(), Rflags.CF);
            case ConditionCode.E -> x.isSet(all(), Rflags.ZF);
            case ConditionCode.S -> x.isSet(all(), Rflags.SF);
            case ConditionCode.P -> x.isSet(all(), Rflags.PF);
            case ConditionCode.BE -> out.op(Op.OR, holds(ConditionCode.B), holds(ConditionCode.E));
            case ConditionCode.L -> out.op(Op.XOR, holds(ConditionCode.S), holds(ConditionCode.O));
            default -> out.op(Op.OR, holds(ConditionCode.E), holds(ConditionCode.L));
        };
    }

    private @Nullable Instr directly(int condition, int recipe, Instr first, Instr second) {
        if (recipe == FlagRecipe.RESULT) {
            return ofResult(condition, first, second);
        }
        if (recipe == FlagRecipe.REALS) {
            return ofReals(
                    condition, out.convert(Op.BITCAST, Type.F64, first), out.convert(Op.BITCAST, Type.F64, second));
        }
        int size = recipe & FlagRecipe.SIZE_MASK;
        boolean subtracts = recipe > FlagRecipe.DIFFERENCE;
        Op comparison = switch (condition) {
            case ConditionCode.B -> Op.LT_U;
            case ConditionCode.E -> Op.EQ;
            case ConditionCode.BE -> Op.LE_U;
            case ConditionCode.L -> Op.LT_S;
            case ConditionCode.LE -> Op.LE_S;
            default -> null;
        };
        if (subtracts && comparison != null) {
            return out.op(comparison, first, second);
        }
        Instr result =
                x.signedWide(out.op(subtracts ? Op.SUB : Op.ADD, x.sized(first, size), x.sized(second, size)), size);
        return switch (condition) {
            case ConditionCode.E, ConditionCode.S -> ofResult(condition, result, result);
            case ConditionCode.B -> out.op(Op.LT_U, result, first);
            case ConditionCode.O -> {
                Instr apart = out.op(Op.XOR, second, subtracts ? first : result);
                yield out.op(Op.LT_S, out.op(Op.AND, out.op(Op.XOR, first, result), apart), 0);
            }
            default -> null;
        };
    }

    private @Nullable Instr ofResult(int condition, Instr result, Instr others) {
        return switch (condition) {
            case ConditionCode.E -> out.op(Op.EQ, result, 0);
            case ConditionCode.S -> out.op(Op.LT_S, result, 0);
            case ConditionCode.B -> x.isSet(others, Rflags.CF);
            case ConditionCode.O -> x.isSet(others, Rflags.OF);
            case ConditionCode.LE -> others.isConstant(0) ? out.op(Op.LE_S, result, 0) : null;
            default -> null;
        };
    }

    private @Nullable Instr ofReals(int condition, Instr left, Instr right) {
        return switch (condition) {
            case ConditionCode.B -> out.not(out.op(Op.FLE, right, left));
            case ConditionCode.BE -> out.not(out.op(Op.FLT, right, left));
            case ConditionCode.E -> out.not(out.op(Op.OR, out.op(Op.FLT, left, right), out.op(Op.FLT, right, left)));
            case ConditionCode.P -> out.op(Op.OR, out.op(Op.FNE, left, left), out.op(Op.FNE, right, right));
            default -> null;
        };
    }
}
