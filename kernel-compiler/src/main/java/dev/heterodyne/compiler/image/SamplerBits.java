package dev.heterodyne.compiler.image;

/** A sampler's value in a kernel: the {@code CLK_} constants of clang's header, which SPIR 1.2 fixed. */
public final class SamplerBits {
    static final int NORMALIZED = 1;
    static final int ADDRESS_MASK = 0xE;
    static final int CLAMP = 4;
    static final int REPEAT = 6;
    static final int MIRRORED_REPEAT = 8;
    static final int NEAREST = 0x10;
    static final int LINEAR = 0x20;

    private SamplerBits() {}

    /** The addressing modes count from zero in the order none, clamp to edge, clamp, repeat, mirrored repeat. */
    public static int of(boolean normalized, int addressing, boolean linear) {
        return (normalized ? NORMALIZED : 0) | addressing << 1 | (linear ? LINEAR : NEAREST);
    }
}
