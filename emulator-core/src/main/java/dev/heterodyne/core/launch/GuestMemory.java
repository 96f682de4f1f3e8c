package dev.heterodyne.core.launch;

import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import jdk.internal.misc.Unsafe;

/** What each kind of access does at a host address. The caller has checked the address. */
public final class GuestMemory {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private GuestMemory() {}

    /** The value's bits, in the form of {@link Type#canonical}. */
    public static long load(Cell cell, long address) {
        return switch (cell) {
            case S8 -> UNSAFE.getByte(address);
            case U8 -> Byte.toUnsignedLong(UNSAFE.getByte(address));
            case S16 -> UNSAFE.getShortUnaligned(null, address);
            case U16 -> UNSAFE.getCharUnaligned(null, address);
            case I32, F32 -> UNSAFE.getIntUnaligned(null, address);
            case I64, F64 -> UNSAFE.getLongUnaligned(null, address);
        };
    }

    public static void store(Cell cell, long address, long bits) {
        switch (cell) {
            case S8, U8 -> UNSAFE.putByte(address, (byte) bits);
            case S16, U16 -> UNSAFE.putShortUnaligned(null, address, (short) bits);
            case I32, F32 -> UNSAFE.putIntUnaligned(null, address, (int) bits);
            case I64, F64 -> UNSAFE.putLongUnaligned(null, address, bits);
        }
    }

    /** A sequentially consistent operation on an aligned integer. Returns what was there before. */
    public static long atomic(Atomic.Kind kind, Type type, long address, long a, long b) {
        boolean wide = type == Type.I64;
        while (true) {
            long old = wide ? UNSAFE.getLongVolatile(null, address) : UNSAFE.getIntVolatile(null, address);
            long next = updated(kind, type, old, a, b);
            if (next == old
                    || (wide
                            ? UNSAFE.compareAndSetLong(null, address, old, next)
                            : UNSAFE.compareAndSetInt(null, address, (int) old, (int) next))) {
                return old;
            }
        }
    }

    /** What an atomic operation leaves in place of the old value. */
    public static long updated(Atomic.Kind kind, Type type, long old, long a, long b) {
        return switch (kind) {
            case LOAD -> old;
            case EXCHANGE -> a;
            case COMPARE_EXCHANGE -> old == a ? b : old;
            case ADD -> combine(Op.ADD, type, old, a);
            case SUB -> combine(Op.SUB, type, old, a);
            case AND -> combine(Op.AND, type, old, a);
            case OR -> combine(Op.OR, type, old, a);
            case XOR -> combine(Op.XOR, type, old, a);
            case MIN_S -> combine(Op.MIN_S, type, old, a);
            case MIN_U -> combine(Op.MIN_U, type, old, a);
            case MAX_S -> combine(Op.MAX_S, type, old, a);
            case MAX_U -> combine(Op.MAX_U, type, old, a);
        };
    }

    private static long combine(Op op, Type type, long old, long operand) {
        return Arithmetic.evaluate(op, type, type, old, operand, 0);
    }
}
