package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.pacdsp.compiler.lower.Idioms;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Selects the operations for arithmetic. An operand that was absorbed is left behind as dead code. */
final class Computations {
    private static final Map<Opcode, Opcode> WORD_SUMS =
            Map.of(Opcode.MUL, Opcode.MAC, Opcode.FMUL, Opcode.FMAC, Opcode.XFMUL, Opcode.XFMAC);
    private static final Map<Opcode, Opcode> HALF_SUMS = Map.of(Opcode.MUL_D, Opcode.MAC_D);

    private final Code code;

    Computations(Code code) {
        this.code = code;
    }

    void select(Instr instr, Side side) {
        if (instr.op().isComparison()) {
            compare(instr, side, Register.NONE, code.predicate(instr, true), code.predicate(instr, false));
        } else if (instr.type() == Type.I1) {
            logic(instr);
        } else if (instr.op() == Op.SELECT) {
            choose(instr, side);
        } else if (instr.op() == Op.CTZ) {
            Object word = code.source(instr.arg(0), side);
            Reg below = code.compute(
                    Opcode.AND, side, code.compute(Opcode.NOT, side, word), code.compute(Opcode.SUB, side, word, 1));
            code.emit(Opcode.POPC, side, code.home(instr, side), below);
        } else {
            Opcode opcode = Objects.requireNonNull(
                    Intrinsics.opcodeOf(instr), instr.op().name());
            if (!fuse(instr, opcode, side)) {
                emit(opcode, code.home(instr, side), instr.args());
            }
        }
    }

    /** An accumulating operation takes the accumulator's first value as its first argument. */
    private void emit(Opcode opcode, Reg result, Instr... args) {
        List<Object> operands = new ArrayList<>(List.of(result));
        boolean accumulates = opcode.roles().getFirst() == Role.ACCUMULATOR;
        for (int i = accumulates ? 1 : 0; i < args.length; i++) {
            boolean register = opcode.roles().get(operands.size()) == Role.SOURCE;
            operands.add(register ? code.source(args[i], result.side) : code.operand(args[i], result.side));
        }
        if (accumulates) {
            code.move(result, args[0]);
        }
        code.emit(opcode, result.side, operands.toArray());
    }

    private boolean fuse(Instr instr, Opcode opcode, Side side) {
        Reg result = code.home(instr, side);
        Instr a = instr.arg(0);
        Instr b = instr.arg(instr.argCount() - 1);
        switch (opcode) {
            case ADD, ADD_D -> {
                return sum(instr, a, b, side)
                        || sum(instr, b, a, side)
                        || (code.immediate(a) != null && emitted(opcode, result, b, a));
            }
            case MAX -> {
                Instr signed = Idioms.magnitudeOf(instr);
                return signed != null && emitted(Opcode.ABS, result, signed);
            }
            case SUB -> {
                return a.isConstant() && emitted(Opcode.RSUB, result, b, a);
            }
            case MUL -> {
                int less = (int) b.immediate() - 1;
                if (!b.isConstant() || a.isConstant() || Integer.bitCount(less) != 1) {
                    return false;
                }
                Reg factor = code.home(a, side);
                code.emit(Opcode.SHADD, side, result, factor, Integer.numberOfTrailingZeros(less), factor);
                return true;
            }
            default -> {
                return side.isCluster() && b.isConstant() && field(instr, a, (int) b.immediate(), side);
            }
        }
    }

    private boolean emitted(Opcode opcode, Reg result, Instr... args) {
        emit(opcode, result, args);
        return true;
    }

    private boolean sum(Instr instr, Instr term, Instr rest, Side side) {
        if (!code.placement.canAbsorb(instr, term, side)) {
            return false;
        }
        Reg result = code.home(instr, side);
        Opcode inner = Intrinsics.opcodeOf(term);
        boolean whole = instr.op() == Op.ADD;
        Opcode accumulating = inner == null ? null : (whole ? WORD_SUMS : HALF_SUMS).get(inner);
        if (accumulating != null && !rest.isConstant()) {
            return emitted(accumulating, result, rest, term.arg(0), term.arg(1));
        }
        return whole && isShift(term, Op.SHL) && emitted(Opcode.SHADD, result, term.arg(0), term.arg(1), rest);
    }

    private static boolean isShift(Instr instr, Op op) {
        return instr.op() == op && instr.arg(1).isConstant() && instr.arg(1).immediate() >>> 5 == 0;
    }

    private boolean field(Instr instr, Instr inner, int constant, Side side) {
        if (!code.placement.canAbsorb(instr, inner, side)) {
            return false;
        }
        int width;
        int lowest;
        if (instr.op() == Op.AND && isShift(inner, Op.SHR_U) && Integer.bitCount(constant + 1) == 1) {
            lowest = (int) inner.arg(1).immediate();
            width = Math.min(Integer.bitCount(constant), Integer.SIZE - lowest);
        } else if ((isShift(instr, Op.SHR_S) || isShift(instr, Op.SHR_U)) && isShift(inner, Op.SHL)) {
            lowest = constant - (int) inner.arg(1).immediate();
            width = Integer.SIZE - constant;
        } else {
            return false;
        }
        if (lowest < 0 || width == 0) {
            return false;
        }
        Opcode opcode = instr.op() == Op.SHR_S ? Opcode.EXTRACT : Opcode.EXTRACTU;
        code.emit(opcode, side, code.home(instr, side), code.source(inner.arg(0), side), width, lowest);
        return true;
    }

    private void compare(Instr test, Side side, Object word, Object ifTrue, Object ifFalse) {
        Op op = test.op();
        boolean swapped = test.arg(0).isConstant();
        // a <= b is the complement of a > b.
        boolean complement = isComplement(op);
        boolean less = swapped == complement;
        Opcode opcode = switch (op) {
            case LT_S, LE_S -> less ? Opcode.SLT : Opcode.SGT;
            case LT_U, LE_U -> less ? Opcode.SLTU : Opcode.SGTU;
            default -> Opcode.SEQ;
        };
        code.emit(
                opcode,
                side,
                word,
                complement ? ifFalse : ifTrue,
                complement ? ifTrue : ifFalse,
                code.source(test.arg(swapped ? 1 : 0), side),
                code.operand(test.arg(swapped ? 0 : 1), side));
    }

    private static boolean isComplement(Op comparison) {
        return comparison == Op.NE || comparison == Op.LE_S || comparison == Op.LE_U;
    }

    private void logic(Instr instr) {
        if (Code.isNegation(instr)) {
            return;
        }
        Reg result = code.home(instr, Side.SHARED);
        Object first = code.predicate(instr.arg(0), true);
        Object second = code.predicate(instr.arg(1), true);
        if (instr.op() == Op.SELECT) {
            Reg otherwise = code.compute(
                    Opcode.ANDP, Side.SHARED, code.predicate(instr.arg(0), false), code.predicate(instr.arg(2), true));
            code.emit(
                    Opcode.ORP, Side.SHARED, result, code.compute(Opcode.ANDP, Side.SHARED, first, second), otherwise);
        } else {
            Opcode opcode = instr.op() == Op.AND ? Opcode.ANDP : instr.op() == Op.OR ? Opcode.ORP : Opcode.XORP;
            code.emit(opcode, Side.SHARED, result, first, second);
        }
        complement(instr);
    }

    /** Makes the complement of a predicate that no comparison gave, in case it is wanted. */
    void complement(Instr condition) {
        code.emit(Opcode.NOTP, Side.SHARED, code.predicate(condition, false), code.predicate(condition, true));
    }

    private void choose(Instr instr, Side side) {
        Instr test = instr.arg(0);
        Reg result = code.home(instr, side);
        if (test.op().isComparison()
                && code.placement.canAbsorb(instr, test, side)
                && instr.arg(isComplement(test.op()) ? 2 : 1).isConstant(1)
                && instr.arg(isComplement(test.op()) ? 1 : 2).isConstant(0)) {
            compare(test, side, result, Register.TRUE, Register.TRUE);
            return;
        }
        boolean swapped = instr.arg(1).isConstant()
                && !instr.arg(1).isConstant(0)
                && (!instr.arg(2).isConstant() || instr.arg(2).isConstant(0));
        code.emit(
                Opcode.SEL,
                side,
                result,
                code.predicate(test, !swapped),
                code.source(instr.arg(swapped ? 2 : 1), side),
                code.operand(instr.arg(swapped ? 1 : 2), side));
    }
}
