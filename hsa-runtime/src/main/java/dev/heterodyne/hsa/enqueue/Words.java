package dev.heterodyne.hsa.enqueue;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.launch.GuestMemory;

/** Accesses to memory that kernels share. The addresses are ours, but the contents cannot be trusted. */
final class Words {
    private Words() {}

    static int getInt(long address) {
        return (int) GuestMemory.load(Cell.I32, address);
    }

    static long getLong(long address) {
        return GuestMemory.load(Cell.I64, address);
    }

    static void putInt(long address, int value) {
        GuestMemory.store(Cell.I32, address, value);
    }

    static void putLong(long address, long value) {
        GuestMemory.store(Cell.I64, address, value);
    }

    /** Like the others below, this is atomic and returns what was there before. */
    static long add(Type type, long address, long amount) {
        return GuestMemory.atomic(Atomic.Kind.ADD, type, address, amount, 0);
    }

    static long exchange(Type type, long address, long value) {
        return GuestMemory.atomic(Atomic.Kind.EXCHANGE, type, address, value, 0);
    }

    static int compareAndExchange(long address, int expected, int value) {
        return (int) GuestMemory.atomic(Atomic.Kind.COMPARE_EXCHANGE, Type.I32, address, expected, value);
    }
}
