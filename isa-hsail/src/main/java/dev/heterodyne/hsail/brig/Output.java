package dev.heterodyne.hsail.brig;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Little-endian bytes that grow at the end. */
final class Output {
    private byte[] bytes = new byte[1024];
    private int size;

    /** Starts a section, whose size {@link #finishSection} fills in. */
    static Output section(String name) {
        var section = new Output();
        // HSAILasm counts the padding of Brig.h's struct, which declares a name of one byte, as part of the header.
        int padding = 7;
        section.u64(0).u32((16 + name.length() + padding + 3) & -4).u32(name.length());
        return section.bytes(name.getBytes(StandardCharsets.US_ASCII))
                .bytes(new byte[padding])
                .align(4);
    }

    byte[] finishSection() {
        patch(0, size);
        return toArray();
    }

    int size() {
        return size;
    }

    Output u8(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
        return this;
    }

    Output u16(int value) {
        return u8(value).u8(value >> 8);
    }

    Output u32(int value) {
        reserve(4);
        patch(size, value);
        size += 4;
        return this;
    }

    Output u64(long value) {
        return u32((int) value).u32((int) (value >> 32));
    }

    Output bytes(byte[] more) {
        reserve(more.length);
        System.arraycopy(more, 0, bytes, size, more.length);
        size += more.length;
        return this;
    }

    Output align(int alignment) {
        int padding = -size & (alignment - 1);
        reserve(padding);
        size += padding;
        return this;
    }

    /** Opens a code or operand entry and returns its offset. */
    int entry(int entryBytes, int kind) {
        int start = size;
        u32(entryBytes | kind << 16);
        return start;
    }

    /** Overwrites 32 bits. */
    void patch(int at, int value) {
        for (int i = 0; i < 4; i++) {
            bytes[at + i] = (byte) (value >> (8 * i));
        }
    }

    byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), 2 * bytes.length));
        }
    }
}
