package dev.heterodyne.hsa.image;

import java.util.Arrays;

/** How coordinates pick texels, as in the Programmer's Reference Manual, section 7.1.6. */
public record Sampler(boolean normalized, boolean linear, int addressing) {
    private static final int CLAMP_TO_BORDER = 2;
    private static final int REPEAT = 3;
    private static final int MIRRORED_REPEAT = 4;

    public boolean isValid() {
        return addressing >= 0 && addressing <= (normalized ? MIRRORED_REPEAT : CLAMP_TO_BORDER);
    }

    /** By its number in {@code querysampler}. */
    public int property(int query) {
        return query == 0 ? addressing : (query == 1 ? normalized : linear) ? 1 : 0;
    }

    public int[] read(Image image, double[] coordinates) {
        ImageShape shape = image.shape();
        int dimensions = shape.geometry().dimensions;
        boolean filters = linear && !shape.format().channel().isInteger();
        double[] places = new double[dimensions];
        int[] at = new int[ImageShape.AXES];
        for (int axis = 0; axis < dimensions; axis++) {
            places[axis] = (normalized ? (float) coordinates[axis] * (float) shape.extent(axis) : coordinates[axis])
                    - (filters ? 0.5 : 0);
        }
        if (shape.geometry().layered) {
            at[dimensions] = Math.clamp((long) Math.rint(coordinates[dimensions]), 0, (int) shape.layers() - 1);
        }
        double[] sums = new double[4];
        for (int corner = 0; corner < (filters ? 1 << dimensions : 1); corner++) {
            double weight = 1;
            for (int axis = 0; axis < dimensions; axis++) {
                int side = corner >> axis & 1;
                double fraction = places[axis] - Math.floor(places[axis]);
                at[axis] = address((long) Math.floor(places[axis] + side), (int) shape.extent(axis));
                weight *= side == 0 ? 1 - fraction : fraction;
            }
            int[] texel = image.load(at);
            if (!filters) {
                return texel;
            }
            for (int i = 0; i < sums.length && weight != 0; i++) {
                sums[i] += weight * Float.intBitsToFloat(texel[i]);
            }
        }
        return Arrays.stream(sums)
                .mapToInt(sum -> Float.floatToRawIntBits((float) sum))
                .toArray();
    }

    private int address(long index, int size) {
        return switch (addressing) {
            case CLAMP_TO_BORDER -> Math.clamp(index, -1, size);
            case REPEAT -> Math.floorMod(index, size);
            case MIRRORED_REPEAT ->
                Math.min(Math.floorMod(index, 2 * size), 2 * size - 1 - Math.floorMod(index, 2 * size));
            default -> Math.clamp(index, 0, size - 1);
        };
    }
}
