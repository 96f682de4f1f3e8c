package dev.heterodyne.x86.fp;

import java.nio.ByteBuffer;

/**
 * The x87's state as instructions lay it out in memory, in little-endian buffers that start out as zeros. The last
 * instruction's opcode and addresses are not recorded, so they stay zero.
 */
public final class X87Images {
    public static final int REGISTER_BYTES = 10;

    /** An environment has this many fields, each of two bytes or of four. */
    public static final int ENVIRONMENT_FIELDS = 7;

    private static final int FXSAVE_REGISTERS = 32;
    private static final int FXSAVE_STRIDE = 16;
    private static final int RESERVED_HALF = 0xffff_0000;

    private X87Images() {}

    /** Writes the x87's part of an {@code fxsave} image. */
    public static void saveFx(X87 x87, ByteBuffer image) {
        image.putShort(0, (short) x87.control)
                .putShort(2, (short) x87.statusWord())
                .put(4, (byte) x87.occupied);
        saveRegisters(x87, image, FXSAVE_REGISTERS, FXSAVE_STRIDE);
    }

    public static void restoreFx(X87 x87, ByteBuffer image) {
        x87.setControlWord(image.getShort(0));
        x87.setStatusWord(image.getShort(2));
        x87.occupied = Byte.toUnsignedInt(image.get(4));
        restoreRegisters(x87, image, FXSAVE_REGISTERS, FXSAVE_STRIDE);
    }

    public static void saveEnvironment(X87 x87, ByteBuffer image, int fieldBytes) {
        if (fieldBytes == Integer.BYTES) {
            image.putInt(0, RESERVED_HALF)
                    .putInt(4, RESERVED_HALF)
                    .putInt(8, RESERVED_HALF)
                    .putInt(24, RESERVED_HALF);
        }
        image.putShort(0, (short) x87.control)
                .putShort(fieldBytes, (short) x87.statusWord())
                .putShort(2 * fieldBytes, (short) x87.tagWord());
    }

    public static void restoreEnvironment(X87 x87, ByteBuffer image, int fieldBytes) {
        x87.setControlWord(image.getShort(0));
        x87.setStatusWord(image.getShort(fieldBytes));
        x87.setTagWord(image.getShort(2 * fieldBytes));
    }

    /** They are in the order of the stack. */
    public static void saveRegisters(X87 x87, ByteBuffer image, int start, int stride) {
        for (int depth = 0, at = start; depth < X87.COUNT; depth++, at += stride) {
            image.putLong(at, x87.at(depth).significand).putShort(at + Long.BYTES, (short) x87.at(depth).head);
        }
    }

    public static void restoreRegisters(X87 x87, ByteBuffer image, int start, int stride) {
        for (int depth = 0, at = start; depth < X87.COUNT; depth++, at += stride) {
            x87.at(depth).set(image.getChar(at + Long.BYTES), image.getLong(at));
        }
    }
}
