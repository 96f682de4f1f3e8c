package dev.heterodyne.x86.lift;

import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.cpu.Slot;
import dev.heterodyne.x86.cpu.Trap;
import dev.heterodyne.x86.fp.Format;
import dev.heterodyne.x86.fp.Sse;

/**
 * The lanes of an SSE floating-point instruction. Compiled code computes each with the host's arithmetic, and turns to
 * the exact {@link Sse} only if MXCSR is not in its usual state or the result is not an ordinary one.
 */
final class Reals {
    /** The exact form of one lane's operation. Its operands and its result are bits. */
    abstract static class Exact extends Probe {
        abstract long apply(Sse sse, long a, long b);

        @Override
        public final long fire(Object processor, long a, long b) {
            Cpu cpu = (Cpu) processor;
            long result = apply(cpu.sse, a, b);
            cpu.quickLimit = cpu.sse.quickLimit();
            return result;
        }
    }

    private static final Exact SETTLE = new Exact() {
        @Override
        long apply(Sse sse, long a, long b) {
            return sse.settle() ? 1 : 0;
        }
    };

    final Vectors v;
    final Emitter out;

    Reals(Vectors v) {
        this.v = v;
        out = v.out;
    }

    static Format formatOf(Type type) {
        return type == Type.F32 ? Format.SINGLE : Format.DOUBLE;
    }

    /** The first few lanes of an operand. */
    Instr[] read(int operand, Type type, int count) {
        Instr[] halves = count * type.bits() > Long.SIZE ? v.read(operand) : new Instr[] {v.low(operand)};
        Instr[] lanes = new Instr[count];
        for (int i = 0; i < count; i++) {
            Instr bits = type.bits() == Long.SIZE ? halves[i] : v.lanes.dword(halves, i);
            lanes[i] = type.isFloat() ? out.convert(Op.BITCAST, type, bits) : bits;
        }
        return lanes;
    }

    /** Ends an instruction that replaces the first few lanes of an xmm register, and keeps the others. */
    void merge(Instr[] lanes) {
        settle();
        if (lanes.length == 1 && lanes[0].type().bits() == Integer.SIZE) {
            v.writeHalf(0, v.lanes.withLow(v.low(0), asInteger(lanes[0])));
            return;
        }
        Instr[] halves = halvesOf(lanes);
        for (int half = 0; half < halves.length; half++) {
            v.writeHalf(half, halves[half]);
        }
    }

    /** Ends an instruction that replaces a whole register of any kind. */
    void write(Instr[] lanes) {
        settle();
        v.write(halvesOf(lanes));
    }

    private Instr[] halvesOf(Instr[] lanes) {
        boolean paired = lanes.length > 1 && lanes[0].type().bits() == Integer.SIZE;
        Instr[] halves = new Instr[paired ? lanes.length / 2 : lanes.length];
        for (int i = 0; i < halves.length; i++) {
            halves[i] = paired
                    ? v.lanes.join(asInteger(lanes[2 * i]), asInteger(lanes[2 * i + 1]))
                    : v.x.wide(asInteger(lanes[i]));
        }
        return halves;
    }

    /** Comes between computing the lanes and writing them, and traps if one has raised an unmasked exception. */
    void settle() {
        if (out.isWary()) {
            // A conversion that traps has still given the x87's stack to MMX.
            v.finish();
            out.require(out.op(Op.EQ, out.helper(SETTLE, out.i64(0), out.i64(0)), 0), Trap.Cause.SIMD_ERROR.raise);
        }
    }

    static Type integerLike(Type type) {
        return type.bits() == Long.SIZE ? Type.I64 : Type.I32;
    }

    private Instr asInteger(Instr lane) {
        return lane.type().isFloat() ? out.convert(Op.BITCAST, integerLike(lane.type()), lane) : lane;
    }

    /** A lane as a helper takes it. An integer keeps its value. */
    Instr bitsOf(Instr lane) {
        return v.x.signedWide(asInteger(lane), lane.type().bits() / Byte.SIZE);
    }

    Instr quickOr(Instr condition, Instr quick, Exact exact, Instr a, Instr b) {
        return out.quickOr(condition, quick, exact, bitsOf(a), bitsOf(b));
    }

    Instr constant(Type type, double value) {
        return out.constant(
                type, type == Type.F32 ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value));
    }

    /** That MXCSR is in its usual state. */
    Instr isUsual() {
        return out.op(Op.LT_S, out.i64(0), out.get(Slot.QUICK_LIMIT));
    }

    /** The same, and that a value is finite, in one comparison. */
    Instr isUsualAndFinite(Instr value) {
        Instr limit = v.x.sized(out.get(Slot.QUICK_LIMIT), value.type().bits() / Byte.SIZE);
        return out.op(Op.FLE, out.op(Op.FABS, value), out.convert(Op.BITCAST, value.type(), limit));
    }

    /** The same, and that it cannot have underflowed: it is large enough, or else one of its factors is zero. */
    Instr isUsualAndInRange(Instr value, Instr... factors) {
        Type type = value.type();
        Instr safe = out.op(
                Op.FLT,
                constant(type, type == Type.F32 ? Float.MIN_NORMAL : Double.MIN_NORMAL),
                out.op(Op.FABS, value));
        for (Instr factor : factors) {
            safe = out.op(Op.OR, safe, out.op(Op.FEQ, factor, constant(factor.type(), 0)));
        }
        return out.op(Op.AND, isUsualAndFinite(value), safe);
    }
}
