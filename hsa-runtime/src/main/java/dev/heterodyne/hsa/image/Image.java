package dev.heterodyne.hsa.image;

/** An image of a supported shape. Whoever reads or writes it has checked that its data can be. */
public record Image(ImageShape shape, long data) {
    public long addressOf(long x, long y, long z) {
        return data
                + ((z * shape.extent(1) + y) * shape.extent(0) + x)
                        * shape.format().bytes();
    }

    private boolean contains(int[] at) {
        for (int axis = 0; axis < ImageShape.AXES; axis++) {
            if (at[axis] < 0 || at[axis] >= shape.extent(axis)) {
                return false;
            }
        }
        return true;
    }

    /** Outside the image it gives the border's colour. */
    public int[] load(int... at) {
        return contains(at)
                ? shape.format().read(addressOf(at[0], at[1], at[2]))
                : shape.format().border();
    }

    /** Outside the image it does nothing. */
    public void store(int[] at, int[] texel) {
        if (contains(at)) {
            shape.format().write(addressOf(at[0], at[1], at[2]), texel);
        }
    }
}
