package dev.heterodyne.compiler.image;

import org.jspecify.annotations.Nullable;

/** The kinds of image. The layers of an array lie as the slices of a 3D image do. */
public enum ImageShape {
    IMAGE2D(0x10F1, 2, false),
    IMAGE3D(0x10F2, 3, false),
    IMAGE2D_ARRAY(0x10F3, 2, true),
    IMAGE1D(0x10F4, 1, false),
    IMAGE1D_ARRAY(0x10F5, 1, true),
    IMAGE1D_BUFFER(0x10F6, 1, false);

    private final int code;
    private final int axes;
    private final boolean array;

    ImageShape(int code, int axes, boolean array) {
        this.code = code;
        this.axes = axes;
        this.array = array;
    }

    /** By its {@code cl_mem_object_type}. */
    public static @Nullable ImageShape of(int code) {
        for (ImageShape shape : values()) {
            if (shape.code == code) {
                return shape;
            }
        }
        return null;
    }

    /** By its type in OpenCL C, without the {@code _t}. A depth image has the shape of any other. */
    public static @Nullable ImageShape named(String name) {
        return switch (name) {
            case "image1d" -> IMAGE1D;
            case "image1d_array" -> IMAGE1D_ARRAY;
            case "image1d_buffer" -> IMAGE1D_BUFFER;
            case "image2d", "image2d_depth" -> IMAGE2D;
            case "image2d_array", "image2d_array_depth" -> IMAGE2D_ARRAY;
            case "image3d" -> IMAGE3D;
            default -> null;
        };
    }

    public int code() {
        return code;
    }

    /** The dimensions that a sampler filters, which do not include the layer. */
    public int axes() {
        return axes;
    }

    public boolean isArray() {
        return array;
    }

    public boolean hasSlices() {
        return array || this == IMAGE3D;
    }

    /** How many numbers name a pixel. */
    public int coordinates() {
        return axes + (array ? 1 : 0);
    }
}
