package dev.heterodyne.hsa.image;

import org.jspecify.annotations.Nullable;

/** The shapes that an image can have. */
public enum Geometry {
    LINE(1, false),
    PLANE(2, false),
    VOLUME(3, false),
    LINES(1, true),
    PLANES(2, true),
    BUFFER(1, false),
    DEPTH_PLANE(2, false),
    DEPTH_PLANES(2, true);

    public static final int MOST_LAYERS = 2048;

    final int dimensions;
    final boolean layered;

    Geometry(int dimensions, boolean layered) {
        this.dimensions = dimensions;
        this.layered = layered;
    }

    public static @Nullable Geometry numbered(long number) {
        return number >= 0 && number < values().length ? values()[(int) number] : null;
    }

    @SuppressWarnings("EnumOrdinal") // The constants stand in HSA's order.
    public int number() {
        return ordinal();
    }

    public int dimensions() {
        return dimensions;
    }

    /** The greatest size in each dimension. */
    public int limit() {
        return this == BUFFER ? 1 << 16 : this == VOLUME ? 1 << 11 : 1 << 14;
    }

    boolean isDepth() {
        return this == DEPTH_PLANE || this == DEPTH_PLANES;
    }
}
