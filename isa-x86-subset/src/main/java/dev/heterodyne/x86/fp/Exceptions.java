package dev.heterodyne.x86.fp;

/** The six exceptions, in the order that MXCSR and the x87's words share for both their flags and their masks. */
public final class Exceptions {
    public static final int INVALID = 1;
    public static final int DENORMAL = 1 << 1;
    public static final int ZERO_DIVIDE = 1 << 2;
    public static final int OVERFLOW = 1 << 3;
    public static final int UNDERFLOW = 1 << 4;
    public static final int INEXACT = 1 << 5;
    public static final int ALL = (1 << 6) - 1;

    /** Those found before a result is computed. If one is unmasked, there is no result. */
    static final int OF_OPERANDS = INVALID | DENORMAL | ZERO_DIVIDE;

    private Exceptions() {}
}
