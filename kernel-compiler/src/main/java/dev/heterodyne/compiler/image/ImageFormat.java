package dev.heterodyne.compiler.image;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code cl_image_format}. Kernels get it as three words, from which one piece of code handles every format. */
public record ImageFormat(ChannelOrder order, ChannelType type) {
    // The flags in the word of traits. Its low byte is the logarithm of a pixel's size.
    static final int SIGNED = 1 << 8;
    static final int HALF = 1 << 9;
    static final int FLOAT = 1 << 10;
    static final int SRGB = 1 << 11;
    static final int GRAY = 1 << 12;

    // Its upper bytes are the low bytes of the two codes, which all start alike.
    static final int ORDER_BYTE = 2;
    static final int TYPE_BYTE = 3;
    static final int CODE_PREFIX = 0x1000;

    static final int COMPONENTS = 4;
    static final int ALPHA = 3;

    /** Null if the specification has no such format. */
    public static @Nullable ImageFormat of(int orderCode, int typeCode) {
        for (ChannelOrder order : ChannelOrder.values()) {
            for (ChannelType type : ChannelType.values()) {
                if (order.code() == orderCode && type.code() == typeCode && go(order, type)) {
                    return new ImageFormat(order, type);
                }
            }
        }
        return null;
    }

    public static List<ImageFormat> supportedFor(ImageShape shape) {
        List<ImageFormat> formats = new ArrayList<>();
        for (ChannelOrder order : ChannelOrder.values()) {
            for (ChannelType type : ChannelType.values()) {
                var format = new ImageFormat(order, type);
                if (go(order, type) && format.isSupportedFor(shape)) {
                    formats.add(format);
                }
            }
        }
        return formats;
    }

    /** Whether the specification lets the two go together. */
    private static boolean go(ChannelOrder order, ChannelType type) {
        return switch (order) {
            case R, A, RG, RA, RGBA, Rx, RGx -> !type.isPacked();
            case RGB, RGBx -> type.isPacked();
            case BGRA, ARGB, ABGR -> type.bits() == Byte.SIZE;
            case INTENSITY, LUMINANCE -> !type.isPacked() && !type.isSignedInteger() && !type.isUnsignedInteger();
            case DEPTH -> type == ChannelType.UNORM_INT16 || type == ChannelType.FLOAT;
            case sRGB, sRGBx, sRGBA, sBGRA -> type == ChannelType.UNORM_INT8;
        };
    }

    /** The code takes a pixel's size to be a power of two, and the border to be a pixel of zeros. */
    public boolean isSupportedFor(ImageShape shape) {
        return switch (order) {
            case Rx, RGx, RGBx, sRGB, sRGBx -> false;
            case DEPTH -> shape.axes() == 2;
            default -> true;
        };
    }

    public int pixelBytes() {
        return Math.ceilDiv(order.channels() * type.bits(), Byte.SIZE);
    }

    /** Whether an image of this format may be made from one of the other, to share its pixels. */
    public boolean mayView(ImageFormat other) {
        return type == other.type && linear(order) == linear(other.order);
    }

    private static ChannelOrder linear(ChannelOrder order) {
        return switch (order) {
            case sRGBA -> ChannelOrder.RGBA;
            case sBGRA -> ChannelOrder.BGRA;
            case DEPTH -> ChannelOrder.R;
            default -> order;
        };
    }

    /** The pixel that a kernel would write, given the bits of a {@code float4}, {@code int4} or {@code uint4}. */
    public byte[] pixelOf(int[] color) {
        return PixelCodec.encodeConstant(this, color);
    }

    int traits() {
        boolean signed = type.isSignedInteger() || type == ChannelType.SNORM_INT8 || type == ChannelType.SNORM_INT16;
        return Integer.numberOfTrailingZeros(pixelBytes())
                | (signed ? SIGNED : 0)
                | (type == ChannelType.HALF_FLOAT ? HALF : 0)
                | (type == ChannelType.FLOAT ? FLOAT : 0)
                | (order.isSrgb() ? SRGB : 0)
                | (order.isGray() ? GRAY : 0)
                | (order.code() - CODE_PREFIX) << (ORDER_BYTE * Byte.SIZE)
                | (type.code() - CODE_PREFIX) << (TYPE_BYTE * Byte.SIZE);
    }

    /** A byte for each component: the bit of the pixel at which it starts. */
    int starts() {
        int starts = 0;
        for (int component = 0; component < COMPONENTS; component++) {
            for (int place = 0; place < order.placeOf(component); place++) {
                starts += widthAt(place) << (component * Byte.SIZE);
            }
        }
        return starts;
    }

    /** A byte for each component: its number of bits, or zero if it is not stored. */
    int widths() {
        int widths = 0;
        for (int component = 0; component < COMPONENTS; component++) {
            int place = order.placeOf(component);
            widths |= (place < 0 ? 0 : widthAt(place)) << (component * Byte.SIZE);
        }
        return widths;
    }

    private int widthAt(int place) {
        return type.bits() + (type == ChannelType.UNORM_SHORT_565 && place == 1 ? 1 : 0);
    }
}
