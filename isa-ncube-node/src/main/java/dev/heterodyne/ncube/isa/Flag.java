package dev.heterodyne.ncube.isa;

/** The condition flags, in the order of their bits in the program status. */
public enum Flag {
    C,
    V,
    Z,
    N,
    /** The last comparison was of a NaN. */
    U;

    public static final int ALL = 0x1f;

    public int bit() {
        return 1 << ordinal();
    }

    static int bitsOf(String letters) {
        int bits = 0;
        for (Flag flag : values()) {
            bits |= letters.contains(flag.name()) ? flag.bit() : 0;
        }
        return bits;
    }
}
