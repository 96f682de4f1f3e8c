package dev.heterodyne.hsa.image;

import java.util.Arrays;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** A channel type and a channel order. A texel is four components: red, green, blue and alpha. */
public record TexelFormat(int type, int order) {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final String COMPONENTS = "rgba";

    /** What each order stores, from the lowest address. An x is padding. */
    private static final List<String> STORED = List.of(
            "a", "r", "r", "rg", "rg", "ra", "rgb", "rgb", "rgba", "bgra", "argb", "abgr", "rgb", "rgbx", "rgba",
            "bgra", "r", "r", "r", "r");

    private static final List<String> ORDERS = List.of(
            "a",
            "r",
            "rx",
            "rg",
            "rgx",
            "ra",
            "rgb",
            "rgbx",
            "rgba",
            "bgra",
            "argb",
            "abgr",
            "srgb",
            "srgbx",
            "srgba",
            "sbgra",
            "intensity",
            "luminance",
            "depth",
            "depth_stencil");
    private static final Channel[] CHANNELS = Channel.values();

    public boolean exists() {
        return type >= 0 && type < CHANNELS.length && order >= 0 && order < ORDERS.size();
    }

    /** The combinations are those of the Programmer's Reference Manual, section 7.1.4.3. */
    public boolean isSupported(Geometry geometry) {
        if (!exists() || geometry.isDepth() != name().startsWith("depth")) {
            return false;
        }
        Channel channel = channel();
        boolean plain = !channel.isPacked() && channel != Channel.UNORM_INT24;
        return switch (name()) {
            case "rgb", "rgbx" -> channel.isPacked();
            case "bgra", "argb", "abgr" -> channel.bits == Byte.SIZE;
            case "srgb", "srgbx", "srgba", "sbgra" -> channel == Channel.UNORM_INT8;
            case "intensity", "luminance" -> plain && !channel.isInteger();
            case "depth" ->
                channel == Channel.UNORM_INT16 || channel == Channel.UNORM_INT24 || channel == Channel.FLOAT;
            case "depth_stencil" -> channel == Channel.UNORM_INT24 || channel == Channel.FLOAT;
            default -> plain;
        };
    }

    private String name() {
        return ORDERS.get(order);
    }

    Channel channel() {
        return CHANNELS[type];
    }

    private int fieldBytes() {
        return channel().isPacked()
                ? Math.ceilDiv(3 * channel().bits, Byte.SIZE)
                : channel() == Channel.UNORM_INT24 ? Integer.BYTES : channel().bits / Byte.SIZE;
    }

    public int bytes() {
        return fieldBytes()
                * (channel().isPacked()
                        ? 1
                        : name().equals("depth_stencil") && channel() == Channel.FLOAT
                                ? 2
                                : STORED.get(order).length());
    }

    /** How many components the host gives to clear an image with. */
    public int components() {
        return name().startsWith("depth") ? 1 : COMPONENTS.length();
    }

    private int one() {
        return channel().isInteger() ? 1 : Float.floatToRawIntBits(1);
    }

    /** What lies outside the image. */
    int[] border() {
        return new int[] {
            0, 0, 0, List.of("r", "rg", "rgb", "srgb", "luminance").contains(name()) ? one() : 0
        };
    }

    private int width(int component) {
        return channel() == Channel.UNORM_SHORT_565 && component == 1 ? 6 : channel().bits;
    }

    /** A packed texel has blue in its lowest bits. */
    private int shift(int component) {
        return !channel().isPacked() || component == 2 ? 0 : shift(component + 1) + width(component + 1);
    }

    private long place(long texel, int index) {
        return channel().isPacked() ? texel : texel + (long) index * fieldBytes();
    }

    int[] read(long address) {
        int[] texel = {0, 0, 0, one()};
        String stored = STORED.get(order);
        for (int i = 0; i < stored.length(); i++) {
            int c = COMPONENTS.indexOf(stored.charAt(i));
            if (c >= 0) {
                texel[c] = channel().decode(get(place(address, i)) >> shift(c), width(c));
                texel[c] = isGamma(c) ? Float.floatToRawIntBits(toLinear(Float.intBitsToFloat(texel[c]))) : texel[c];
            }
        }
        Arrays.fill(texel, 0, name().equals("intensity") ? 4 : name().equals("luminance") ? 3 : 1, texel[0]);
        return texel;
    }

    void write(long address, int[] texel) {
        String stored = STORED.get(order);
        long packed = 0;
        for (int i = 0; i < stored.length(); i++) {
            int c = COMPONENTS.indexOf(stored.charAt(i));
            if (c >= 0) {
                long field = channel()
                        .encode(
                                isGamma(c)
                                        ? Float.floatToRawIntBits(fromLinear(Float.intBitsToFloat(texel[c])))
                                        : texel[c],
                                width(c));
                packed = channel().isPacked() ? packed | field << shift(c) : field;
                // The byte above a depth of 24 bits is the stencil's.
                put(
                        place(address, i),
                        channel() == Channel.UNORM_INT24 ? packed | (get(address) & -1 << channel().bits) : packed);
            }
        }
    }

    private boolean isGamma(int component) {
        return component < 3 && name().startsWith("s");
    }

    private static float toLinear(float value) {
        return (float) (value <= 0.04045 ? value / 12.92 : Math.pow((value + 0.055) / 1.055, 2.4));
    }

    private static float fromLinear(float value) {
        return (float) (value < 0.0031308 ? value * 12.92 : 1.055 * Math.pow(value, 1 / 2.4) - 0.055);
    }

    private long get(long address) {
        return switch (fieldBytes()) {
            case 1 -> UNSAFE.getByte(address);
            case 2 -> UNSAFE.getShortUnaligned(null, address);
            default -> UNSAFE.getIntUnaligned(null, address);
        };
    }

    private void put(long address, long field) {
        switch (fieldBytes()) {
            case 1 -> UNSAFE.putByte(address, (byte) field);
            case 2 -> UNSAFE.putShortUnaligned(null, address, (short) field);
            default -> UNSAFE.putIntUnaligned(null, address, (int) field);
        }
    }
}
