package dev.heterodyne.compiler.image;

/** The values of {@code cl_channel_order} in OpenCL 2.0. */
public enum ChannelOrder {
    R(0x10B0, "0---"),
    A(0x10B1, "---0"),
    RG(0x10B2, "01--"),
    RA(0x10B3, "0--1"),
    /** Only of packed types, which have red in their highest bits. */
    RGB(0x10B4, "210-"),
    RGBA(0x10B5, "0123"),
    BGRA(0x10B6, "2103"),
    ARGB(0x10B7, "1230"),
    INTENSITY(0x10B8, "0000"),
    LUMINANCE(0x10B9, "000-"),
    Rx(0x10BA, "0---"),
    RGx(0x10BB, "01--"),
    RGBx(0x10BC, "210-"),
    DEPTH(0x10BD, "0---"),
    sRGB(0x10BF, "012-"),
    sRGBx(0x10C0, "012-"),
    sRGBA(0x10C1, "0123"),
    sBGRA(0x10C2, "2103"),
    ABGR(0x10C3, "3210");

    private final int code;
    private final String places;

    ChannelOrder(int code, String places) {
        this.code = code;
        this.places = places;
    }

    public int code() {
        return code;
    }

    /** Which stored channel gives red, green, blue or alpha (0 to 3); or -1 if none does. */
    int placeOf(int component) {
        return Character.digit(places.charAt(component), 10);
    }

    int channels() {
        return 1 + Math.max(Math.max(placeOf(0), placeOf(1)), Math.max(placeOf(2), placeOf(3)));
    }

    /** Whether one stored channel gives several components. */
    boolean isGray() {
        return this == INTENSITY || this == LUMINANCE;
    }

    boolean isSrgb() {
        return this == sRGB || this == sRGBx || this == sRGBA || this == sBGRA;
    }
}
