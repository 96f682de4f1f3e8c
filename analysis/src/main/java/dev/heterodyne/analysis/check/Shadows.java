package dev.heterodyne.analysis.check;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import org.jspecify.annotations.Nullable;

/** Computes, beside each value, which of its bits are uninitialized. Floats are so wholly or not at all. */
final class Shadows {
    private final Builder out;
    private final @Nullable Instr[] shadows;

    Shadows(Builder out) {
        this.out = out;
        shadows = new Instr[out.function().instrLimit()];
    }

    static Type typeFor(Type value) {
        return value == Type.F32 ? Type.I32 : value == Type.F64 ? Type.I64 : value;
    }

    Instr of(Instr value) {
        Instr shadow = value.id() < shadows.length ? shadows[value.id()] : null;
        return shadow == null ? out.constant(typeFor(value.type()), 0) : shadow;
    }

    void set(Instr value, Instr shadow) {
        shadows[value.id()] = shadow;
    }

    /** A value's shadow, as a probe takes it. */
    Instr wide(Instr value) {
        Instr shadow = of(value);
        if (shadow.isConstant() || shadow.type() == Type.I1) {
            return spread(any(shadow), Type.I64);
        }
        return shadow.type() == Type.I64 ? shadow : out.convert(Op.SEXT, Type.I64, shadow);
    }

    private Instr any(Instr shadow) {
        if (shadow.isConstant()) {
            return out.bool(shadow.immediate() != 0);
        }
        return shadow.type() == Type.I1 ? shadow : out.op(Op.NE, shadow, out.constant(shadow.type(), 0));
    }

    private Instr spread(Instr truth, Type type) {
        if (truth.isConstant()) {
            return out.constant(type, -truth.immediate());
        }
        return type == Type.I1 ? truth : out.select(truth, out.constant(type, -1), out.constant(type, 0));
    }

    private Instr either(Instr a, Instr b) {
        return a.isConstant(0) ? b : b.isConstant(0) ? a : out.op(Op.OR, a, b);
    }

    /** Emits the shadow of an arithmetic operation or a call. */
    void derive(Instr instr) {
        Type type = typeFor(instr.type());
        Instr a = instr.arg(0);
        Instr b = instr.arg(instr.argCount() - 1);
        Instr shadow = switch (instr.op()) {
            case AND -> logic(a, b, a, b);
            case OR -> logic(a, b, out.not(a), out.not(b));
            case XOR, ADD, SUB, MUL, MIN_S, MIN_U, MAX_S, MAX_U -> either(of(a), of(b));
            case SHL, SHR_S, SHR_U, ROTL -> either(out.op(instr.op(), of(a), b), spread(any(of(b)), type));
            case SEXT, ZEXT, NARROW -> out.convert(instr.op(), type, of(a));
            case BITCAST, FNEG, FABS -> of(a);
            case SELECT -> either(out.select(a, of(instr.arg(1)), of(b)), spread(of(a), type));
            default -> wholly(instr, type);
        };
        set(instr, shadow);
    }

    /** A bit of the result is certain if one side's bit is certain and decides it, which it does where its mask is 0. */
    private Instr logic(Instr a, Instr b, Instr maskA, Instr maskB) {
        Instr fromA = out.op(Op.AND, of(a), either(maskB, of(b)));
        return either(fromA, out.op(Op.AND, of(b), maskA));
    }

    /** Shadows of one width are merged before they are tested, so a long sum of floats needs no comparison. */
    private Instr wholly(Instr instr, Type type) {
        Instr alike = out.constant(type, 0);
        Instr others = out.bool(false);
        for (int i = 0; i < instr.argCount(); i++) {
            Instr operand = instr.arg(i);
            if (operand.type().isFloat() && operand.type() == instr.type()) {
                alike = either(alike, of(operand));
            } else {
                others = either(others, any(of(operand)));
            }
        }
        return either(alike, spread(others, type));
    }
}
