package dev.heterodyne.x86.cpu;

/** The bits of RFLAGS. */
public final class Rflags {
    public static final int CF = 1;
    public static final int PF = 1 << 2;
    public static final int AF = 1 << 4;
    public static final int ZF = 1 << 6;
    public static final int SF = 1 << 7;
    public static final int DF = 1 << 10;
    public static final int OF = 1 << 11;
    public static final int ID = 1 << 21;

    public static final int ARITHMETIC = CF | PF | AF | ZF | SF | OF;

    /** The trap and alignment-check flags are not implemented, and stay clear. */
    public static final int OTHERS = DF | ID;

    /** Bit 1, and the interrupt flag. */
    public static final int ALWAYS_SET = 0x202;

    private Rflags() {}
}
