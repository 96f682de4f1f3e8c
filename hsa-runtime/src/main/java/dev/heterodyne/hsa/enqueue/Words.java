package dev.heterodyne.hsa.enqueue;

import jdk.internal.misc.Unsafe;

/** Accesses to memory that kernels share. The addresses are ours, but the contents cannot be trusted. */
final class Words {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private Words() {}

    static int getInt(long address) {
        return UNSAFE.getInt(null, address);
    }

    static long getLong(long address) {
        return UNSAFE.getLong(null, address);
    }

    static void putInt(long address, int value) {
        UNSAFE.putInt(null, address, value);
    }

    static void putLong(long address, long value) {
        UNSAFE.putLong(null, address, value);
    }

    static int[] getInts(long address, int count) {
        int[] words = new int[count];
        UNSAFE.copyMemory(null, address, words, Unsafe.ARRAY_INT_BASE_OFFSET, (long) count * Integer.BYTES);
        return words;
    }

    static void clear(long address, long bytes) {
        UNSAFE.setMemory(address, bytes, (byte) 0);
    }

    /** Like the others below, this is atomic and returns what was there before. */
    static int addInt(long address, int amount) {
        return UNSAFE.getAndAddInt(null, address, amount);
    }

    static long addLong(long address, long amount) {
        return UNSAFE.getAndAddLong(null, address, amount);
    }

    static int exchangeInt(long address, int value) {
        return UNSAFE.getAndSetInt(null, address, value);
    }

    static long exchangeLong(long address, long value) {
        return UNSAFE.getAndSetLong(null, address, value);
    }

    static int compareAndExchange(long address, int expected, int value) {
        return UNSAFE.compareAndExchangeInt(null, address, expected, value);
    }
}
