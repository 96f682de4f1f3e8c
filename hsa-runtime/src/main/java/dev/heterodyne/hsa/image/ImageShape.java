package dev.heterodyne.hsa.image;

import java.util.stream.IntStream;

/** An image's descriptor. Its texels lie row after row with no gaps. Sizes that the geometry lacks are ignored. */
public record ImageShape(Geometry geometry, TexelFormat format, long width, long height, long depth, long layers) {
    public static final int AXES = 3;

    /** Layers count as the axis after the last dimension. */
    public long extent(int axis) {
        return axis < geometry.dimensions
                ? (axis == 0 ? width : axis == 1 ? height : depth)
                : axis == geometry.dimensions && geometry.layered ? layers : 1;
    }

    public boolean hasSupportedSize() {
        return IntStream.range(0, AXES)
                .allMatch(axis -> extent(axis) >= 1
                        && extent(axis) <= (axis < geometry.dimensions ? geometry.limit() : Geometry.MOST_LAYERS));
    }

    public long bytes() {
        return extent(0) * extent(1) * extent(2) * format.bytes();
    }

    /** By its number in {@code queryimage}. */
    public long property(int query) {
        return new long[] {width, height, depth, layers, format.order(), format.type()}[query];
    }
}
