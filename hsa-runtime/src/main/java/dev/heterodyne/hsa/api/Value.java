package dev.heterodyne.hsa.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** What a query answers, as C lays it out. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Value(byte[] bytes) {
    private static final int NAME_BYTES = 64;

    static Value u16(long... values) {
        return of(Short.BYTES, values);
    }

    static Value u32(long... values) {
        return of(Integer.BYTES, values);
    }

    static Value u64(long... values) {
        return of(Long.BYTES, values);
    }

    static Value u8(long... values) {
        return of(Byte.BYTES, values);
    }

    static Value bool(boolean value) {
        return u8(value ? 1 : 0);
    }

    /** With no terminator. */
    static Value text(String text) {
        return new Value(text.getBytes(UTF_8));
    }

    /** A {@code char[64]}. */
    static Value name(String text) {
        return new Value(Arrays.copyOf(text.getBytes(UTF_8), NAME_BYTES - 1)).paddedTo(NAME_BYTES);
    }

    Value paddedTo(int length) {
        return new Value(Arrays.copyOf(bytes, length));
    }

    private static Value of(int size, long[] values) {
        byte[] bytes = new byte[size * values.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (values[i / size] >> (Byte.SIZE * (i % size)));
        }
        return new Value(bytes);
    }
}
