package dev.heterodyne.core.ir.text;

import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Detail;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;

/** The operand and result types that each operation allows. */
final class TypeRules {
    private TypeRules() {}

    static boolean hold(Function function, Instr instr) {
        Type type = instr.type();
        Type first = instr.argCount() > 0 ? instr.arg(0).type() : Type.VOID;
        return switch (instr.op().form()) {
            case INTEGER_UNARY -> type.isInteger() && takes(instr, type);
            case INTEGER_BINARY -> type.isInteger() && takes(instr, type, type);
            case BITWISE -> (type.isInteger() || type == Type.I1) && takes(instr, type, type);
            case SHIFT -> type.isInteger() && takes(instr, type, Type.I32);
            case INTEGER_COMPARE -> type == Type.I1 && first.isInteger() && takes(instr, first, first);
            case FLOAT_UNARY -> type.isFloat() && takes(instr, type);
            case FLOAT_BINARY -> type.isFloat() && takes(instr, type, type);
            case FLOAT_TERNARY -> type.isFloat() && takes(instr, type, type, type);
            case FLOAT_COMPARE -> type == Type.I1 && first.isFloat() && takes(instr, first, first);
            case CONVERSION -> takes(instr, first) && converts(instr.op(), first, type);
            case SELECT -> takes(instr, Type.I1, type, type);
            case GRID_QUERY -> type == Type.I32 && takes(instr) && instr.immediate() >= 0 && instr.immediate() < 3;
            case SPECIAL, EFFECT, TERMINATOR -> holdForOther(function, instr);
        };
    }

    private static boolean converts(Op op, Type from, Type to) {
        return switch (op) {
            case SEXT, ZEXT -> from == Type.I32 && to == Type.I64;
            case NARROW -> from == Type.I64 && to == Type.I32;
            case S_TO_F, U_TO_F -> from.isInteger() && to.isFloat();
            case F_TO_S, F_TO_U -> from.isFloat() && to.isInteger();
            case F_RESIZE -> from.isFloat() && to.isFloat() && from != to;
            case BITCAST -> from.bits() == to.bits() && from != to;
            case HALF_TO_F -> from == Type.I32 && to == Type.F32;
            case F_TO_HALF -> from == Type.F32 && to == Type.I32;
            default -> false;
        };
    }

    private static boolean holdForOther(Function function, Instr instr) {
        Type type = instr.type();
        boolean isVoid = type == Type.VOID;
        Detail detail = instr.detail();
        return switch (instr.op()) {
            case PHI -> !isVoid && allFrom(instr, 0, type);
            case GET -> !isVoid && type == slot(function, instr) && takes(instr);
            case SET -> isVoid && takes(instr, slot(function, instr));
            case ADDRESS_OF ->
                detail instanceof Variable variable && type == variable.space().addressType() && takes(instr);
            case TO_FLAT -> detail instanceof Space space && type == Type.I64 && takes(instr, space.addressType());
            case FROM_FLAT -> detail instanceof Space space && type == space.addressType() && takes(instr, Type.I64);
            case POINTS_INTO -> detail instanceof Space && type == Type.I1 && takes(instr, Type.I64);
            case LOAD ->
                detail instanceof Access access
                        && type == access.cell().type()
                        && takes(instr, access.space().addressType());
            case STORE ->
                detail instanceof Access access
                        && isVoid
                        && takes(
                                instr,
                                access.space().addressType(),
                                access.cell().type());
            case ATOMIC ->
                detail instanceof Atomic atomic
                        && type.isInteger()
                        && instr.argCount() == 1 + atomic.kind().operands()
                        && instr.arg(0).type() == atomic.space().addressType()
                        && allFrom(instr, 1, type);
            case LIFETIME -> detail == null && isVoid && takes(instr, Type.I32);
            case PROBE -> detail instanceof Probe && takes(instr, Type.I64, Type.I64);
            case FENCE -> detail instanceof Ordering && isVoid && takes(instr);
            case CALL -> detail instanceof Function callee && fitsCallee(instr, callee);
            case BARRIER, COUNT, JUMP, TRAP -> isVoid && takes(instr);
            case BRANCH -> isVoid && takes(instr, Type.I1);
            case RETURN -> isVoid && (function.result() == Type.VOID ? takes(instr) : takes(instr, function.result()));
            default -> false;
        };
    }

    private static boolean fitsCallee(Instr call, Function callee) {
        Type[] types = new Type[callee.params().size()];
        for (int i = 0; i < types.length; i++) {
            types[i] = callee.params().get(i).type();
        }
        return !callee.isKernel() && call.type() == callee.result() && takes(call, types);
    }

    private static Type slot(Function function, Instr instr) {
        long slot = instr.immediate();
        return slot >= 0 && slot < function.slots().size() ? function.slots().get((int) slot) : Type.VOID;
    }

    private static boolean takes(Instr instr, Type... types) {
        boolean fits = instr.argCount() == types.length;
        for (int i = 0; fits && i < types.length; i++) {
            fits = types[i] != Type.VOID && instr.arg(i).type() == types[i];
        }
        return fits;
    }

    private static boolean allFrom(Instr instr, int first, Type type) {
        boolean fits = true;
        for (int i = first; i < instr.argCount(); i++) {
            fits &= instr.arg(i).type() == type;
        }
        return fits;
    }
}
