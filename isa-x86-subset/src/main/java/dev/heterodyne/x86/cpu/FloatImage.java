package dev.heterodyne.x86.cpu;

import dev.heterodyne.x86.fp.Sse;
import dev.heterodyne.x86.fp.X87;
import dev.heterodyne.x86.fp.X87Images;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The x87, MMX and SSE state, as {@code fxsave} lays it out. */
public final class FloatImage {
    public static final int BYTES = 512;

    /** The processor neither reads nor writes the rest. */
    public static final int USED_BYTES = 416;

    private static final int MXCSR = 24;
    private static final int MXCSR_MASK = 28;
    private static final int XMM = 160;

    private FloatImage() {}

    public static byte[] of(Cpu cpu) {
        byte[] bytes = new byte[BYTES];
        ByteBuffer image = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        X87Images.saveFx(cpu.x87, image);
        image.putInt(MXCSR, cpu.mxcsr()).putInt(MXCSR_MASK, Sse.DEFINED);
        for (int half = 0; half < 2 * Slot.COUNT; half++) {
            image.putLong(XMM + Long.BYTES * half, cpu.xmm(half / 2, half % 2));
        }
        return bytes;
    }

    /** The state in which a program or a signal's handler starts. */
    public static byte[] initial() {
        byte[] bytes = new byte[BYTES];
        ByteBuffer image = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        X87Images.saveFx(new X87(), image);
        image.putInt(MXCSR, Sse.INITIAL);
        return bytes;
    }

    /** Changes nothing, and returns false, if the image sets a reserved bit of MXCSR. */
    public static boolean restore(Cpu cpu, byte[] bytes) {
        ByteBuffer image = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        if ((image.getInt(MXCSR) & ~Sse.DEFINED) != 0) {
            return false;
        }
        X87Images.restoreFx(cpu.x87, image);
        for (int half = 0; half < 2 * Slot.COUNT; half++) {
            cpu.setXmm(half / 2, half % 2, image.getLong(XMM + Long.BYTES * half));
        }
        cpu.setMxcsr(image.getInt(MXCSR));
        return true;
    }
}
