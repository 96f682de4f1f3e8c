package dev.heterodyne.opencl;

import dev.heterodyne.compiler.image.ImageFormat;
import dev.heterodyne.compiler.image.ImageLayout;
import dev.heterodyne.compiler.image.ImageShape;

/**
 * A {@code cl_image_desc}, with size one in the dimensions that the shape lacks.
 *
 * @param source the handle of the object whose memory the image shares, or zero
 * @param invalid the error for a wrong pitch or an empty size, which the calls of OpenCL 1.0 name differently
 */
record ImageDescription(
        ImageShape shape,
        long width,
        long height,
        long slices,
        long rowPitch,
        long slicePitch,
        long source,
        int invalid) {
    static final int MAX_2D_SIZE = 1 << 14;
    static final int MAX_3D_SIZE = 1 << 11;
    static final int MAX_LAYERS = 1 << 11;
    static final int MAX_BUFFER_PIXELS = 1 << 27;

    /** More than any memory, and little enough that no product with a size overflows. */
    private static final long HUGE_PITCH = 1L << 44;

    private static final int WORDS = 9;

    static ImageDescription read(long pointer) throws ClException {
        ClException.require(pointer != 0, Status.INVALID_IMAGE_DESCRIPTOR);
        long[] words = Host.words(pointer, WORDS);
        ImageShape shape = ImageShape.of((int) words[0]);
        long mipLevelsAndSamples = words[7];
        if (shape == null || mipLevelsAndSamples != 0) {
            throw new ClException(Status.INVALID_IMAGE_DESCRIPTOR);
        }
        long height = shape.axes() > 1 ? words[2] : 1;
        long slices = shape.isArray() ? words[4] : shape.hasSlices() ? words[3] : 1;
        return new ImageDescription(
                shape, words[1], height, slices, words[5], words[6], words[8], Status.INVALID_IMAGE_DESCRIPTOR);
    }

    /** Applies the limits, and the defaults and rules for pitches. */
    ImageLayout layOut(ImageFormat format, boolean mayHavePitches) throws ClException {
        ClException.require(width != 0 && height != 0 && slices != 0, invalid);
        int most = switch (shape) {
            case IMAGE1D_BUFFER -> MAX_BUFFER_PIXELS;
            case IMAGE3D -> MAX_3D_SIZE;
            default -> MAX_2D_SIZE;
        };
        ClException.require(
                (width | height | slices) > 0
                        && Math.max(width, height) <= most
                        && slices <= (shape.isArray() ? MAX_LAYERS : most),
                Status.INVALID_IMAGE_SIZE);
        long givenSlice = shape.hasSlices() ? slicePitch : 0;
        ClException.require(mayHavePitches || (rowPitch | givenSlice) == 0, invalid);
        long tightRow = width * format.pixelBytes();
        long row = rowPitch == 0 ? tightRow : rowPitch;
        ClException.require(row >= tightRow && row < HUGE_PITCH && row % format.pixelBytes() == 0, invalid);
        long slice = givenSlice == 0 ? row * height : givenSlice;
        ClException.require(slice >= row * height && slice < HUGE_PITCH && slice % row == 0, invalid);
        return new ImageLayout(shape, format, (int) width, (int) height, (int) slices, row, slice);
    }
}
