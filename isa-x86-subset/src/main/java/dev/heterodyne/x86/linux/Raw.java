package dev.heterodyne.x86.linux;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** Memory that is the emulator's own, or that has been checked. Strings in this package have a char for each byte. */
final class Raw {
    private Raw() {}

    static long getLong(long address) {
        return UNSAFE.getLong(address);
    }

    static int getInt(long address) {
        return UNSAFE.getInt(address);
    }

    static void putLong(long address, long value) {
        UNSAFE.putLong(address, value);
    }

    static void putInt(long address, int value) {
        UNSAFE.putInt(address, value);
    }

    static byte[] get(long address, int count) {
        byte[] bytes = new byte[count];
        UNSAFE.copyMemory(null, address, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, count);
        return bytes;
    }

    static void put(long address, byte[] bytes) {
        UNSAFE.copyMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, address, bytes.length);
    }

    static void copy(long from, long to, long count) {
        UNSAFE.copyMemory(from, to, count);
    }

    /** The bytes before the first zero, or the most. */
    static int length(long address, int most) {
        int length = 0;
        while (length < most && UNSAFE.getByte(address + length) != 0) {
            length++;
        }
        return length;
    }

    static String text(long address, int count) {
        return new String(get(address, count), ISO_8859_1);
    }

    /** The strings of a vector that ends with a null pointer. */
    static List<String> texts(long vector) {
        List<String> texts = new ArrayList<>();
        for (long at = vector; getLong(at) != 0; at += Long.BYTES) {
            texts.add(text(getLong(at), length(getLong(at), Integer.MAX_VALUE)));
        }
        return texts;
    }

    static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }

    /** For strings that leave this package. */
    static String decoded(String text) {
        return new String(bytes(text), UTF_8);
    }

    static String encoded(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    @SuppressWarnings("ByteBufferBackingArray") // A structure is the whole of its array.
    static byte[] bytesOf(ByteBuffer structure) {
        return structure.array();
    }

    static ByteBuffer structure(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static String hex(long value) {
        return "0x" + Long.toHexString(value);
    }
}
