package dev.heterodyne.compiler.image;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** How an image lies in memory. A dimension that it lacks has size one, and both pitches are always set. */
public record ImageLayout(
        ImageShape shape, ImageFormat format, int width, int height, int slices, long rowPitch, long slicePitch) {
    /** The same image without gaps. */
    public ImageLayout packed() {
        long row = (long) width * format.pixelBytes();
        return new ImageLayout(shape, format, width, height, slices, row, row * height);
    }

    public long bytes() {
        return slicePitch * slices;
    }

    /** The descriptor of such an image at an address. */
    public byte[] describe(long data) {
        return ByteBuffer.allocate(ImageField.DESCRIPTOR_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(ImageField.DATA.offset(), data)
                .putLong(ImageField.ROW_PITCH.offset(), rowPitch)
                .putLong(ImageField.SLICE_PITCH.offset(), slicePitch)
                .putInt(ImageField.WIDTH.offset(), width)
                .putInt(ImageField.HEIGHT.offset(), height)
                .putInt(ImageField.SLICES.offset(), slices)
                .putInt(ImageField.TRAITS.offset(), format.traits())
                .putInt(ImageField.STARTS.offset(), format.starts())
                .putInt(ImageField.WIDTHS.offset(), format.widths())
                .array();
    }
}
