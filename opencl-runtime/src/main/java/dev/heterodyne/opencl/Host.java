package dev.heterodyne.opencl;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import jdk.internal.misc.Unsafe;

/**
 * The host program's memory and standard error. Its pointers are trusted, as in any OpenCL library. They are followed
 * with {@link Unsafe} because memory segments would spin method handles while the program starts.
 */
final class Host {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** The most that fits in an array. */
    static final int MAX_BYTES = Integer.MAX_VALUE - 8;

    private Host() {}

    static long word(long array, long index) {
        return UNSAFE.getLong(array + index * Long.BYTES);
    }

    static int integer(long array, long index) {
        return UNSAFE.getInt(array + index * Integer.BYTES);
    }

    static long[] words(long array, int count) {
        long[] words = new long[count];
        for (int i = 0; i < count; i++) {
            words[i] = word(array, i);
        }
        return words;
    }

    static void putWord(long array, long index, long value) {
        UNSAFE.putLong(array + index * Long.BYTES, value);
    }

    static void putInt(long array, long index, int value) {
        UNSAFE.putInt(array + index * Integer.BYTES, value);
    }

    static byte[] bytes(long address, long size) throws ClException {
        ClException.require(size >= 0 && size <= MAX_BYTES, Status.OUT_OF_HOST_MEMORY);
        byte[] bytes = new byte[(int) size];
        UNSAFE.copyMemory(null, address, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, size);
        return bytes;
    }

    static void putBytes(long address, byte[] bytes) {
        UNSAFE.copyMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, address, bytes.length);
    }

    static long stringLength(long address) {
        long length = 0;
        while (UNSAFE.getByte(address + length) != 0) {
            length++;
        }
        return length;
    }

    /** A C string; a null pointer reads as an empty one. */
    static String string(long address) throws ClException {
        return address == 0 ? "" : new String(bytes(address, stringLength(address)), StandardCharsets.UTF_8);
    }

    static byte[] terminated(byte[] text) {
        return Arrays.copyOf(text, text.length + 1);
    }

    static long allocate(long size) {
        return UNSAFE.allocateMemory(size);
    }

    static void free(long address) {
        UNSAFE.freeMemory(address);
    }

    static void complain(String message) {
        System.err.println("heterodyne: " + message);
    }

    static void complainOfBug(String activity, Throwable cause) {
        StackTraceElement[] trace = cause.getStackTrace();
        complain("internal error in " + activity + ": " + cause + (trace.length == 0 ? "" : " (" + trace[0] + ")"));
    }
}
