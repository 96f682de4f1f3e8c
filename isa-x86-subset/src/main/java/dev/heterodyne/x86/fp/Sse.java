package dev.heterodyne.x86.fp;

/** MXCSR. */
public final class Sse {
    public static final int INITIAL = 0x1f80;

    /** To set any other bit is a general-protection fault. */
    public static final int DEFINED = 0xffff;

    private static final int MASKS_SHIFT = 7;

    private int mxcsr = INITIAL;

    public int mxcsr() {
        return mxcsr;
    }

    public void setMxcsr(int bits) {
        mxcsr = bits;
    }

    public boolean masksAll() {
        return (mxcsr >> MASKS_SHIFT & Exceptions.ALL) == Exceptions.ALL;
    }

    public long quickLimit() {
        return -1;
    }
}
