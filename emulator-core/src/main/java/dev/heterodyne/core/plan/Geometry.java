package dev.heterodyne.core.plan;

/**
 * The block of work-items that one call of translated code runs, and how they fill lanes.
 *
 * <p>The block is a work-group or, where the kernel cannot tell, several that are side by side on the axis.
 *
 * @param axis the dimension along which neighbouring work-items share a vector
 * @param partial whether a block at the end of the grid may be smaller than the rest
 * @param ragged whether the last vector of a row may have idle lanes
 */
public record Geometry(int axis, int lanes, int sizeX, int sizeY, int sizeZ, boolean partial, boolean ragged) {
    public int size(int dimension) {
        return dimension == 0 ? sizeX : dimension == 1 ? sizeY : sizeZ;
    }

    /** The same blocks, run one work-item at a time. */
    public Geometry scalar() {
        return new Geometry(axis, 1, sizeX, sizeY, sizeZ, partial, false);
    }

    /** How many times the kernel's body runs for a whole block. */
    public int strands() {
        return sizeX * sizeY * sizeZ / size(axis) * Math.ceilDiv(size(axis), lanes);
    }
}
