package dev.heterodyne.ncube.isa;

/** The condition flags. */
public enum Flag {
    C(0),
    V(1),
    Z(2),
    N(3),
    /** The last comparison was of a NaN. */
    U(4);

    public static final int ALL = 0x1f;

    /** Its place in the program status. */
    public final int position;

    Flag(int position) {
        this.position = position;
    }

    public int bit() {
        return 1 << position;
    }

    static int bitsOf(String letters) {
        int bits = 0;
        for (Flag flag : values()) {
            bits |= letters.contains(flag.name()) ? flag.bit() : 0;
        }
        return bits;
    }
}
