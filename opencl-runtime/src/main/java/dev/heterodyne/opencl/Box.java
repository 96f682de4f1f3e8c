package dev.heterodyne.opencl;

/**
 * The rows of bytes on one side of a rectangular copy. They ascend and never overlap each other.
 *
 * @param start the offset or address of the first byte
 */
record Box(long start, long width, long rows, long slices, long rowPitch, long slicePitch) {
    /** Applies the specification's defaults and rules for pitches, and refuses sizes that would overflow. */
    static Box of(long[] origin, long[] region, long givenRowPitch, long givenSlicePitch) throws ClException {
        ClException.require(
                (origin[0] | origin[1] | origin[2] | givenRowPitch | givenSlicePitch) >= 0
                        && region[0] > 0
                        && region[1] > 0
                        && region[2] > 0,
                Status.INVALID_VALUE);
        try {
            long rowPitch = givenRowPitch == 0 ? region[0] : givenRowPitch;
            long tightSlice = Math.multiplyExact(region[1], rowPitch);
            long slicePitch = givenSlicePitch == 0 ? tightSlice : givenSlicePitch;
            ClException.require(rowPitch >= region[0] && slicePitch >= tightSlice, Status.INVALID_VALUE);
            long start = offsetOf(origin[0], origin[1], origin[2], rowPitch, slicePitch);
            long span = offsetOf(region[0], region[1] - 1, region[2] - 1, rowPitch, slicePitch);
            ClException.require(span <= Long.MAX_VALUE - start, Status.INVALID_VALUE);
            return new Box(start, region[0], region[1], region[2], rowPitch, slicePitch);
        } catch (ArithmeticException _) {
            throw new ClException(Status.INVALID_VALUE);
        }
    }

    private static long offsetOf(long x, long y, long z, long rowPitch, long slicePitch) {
        return Math.addExact(x, Math.addExact(Math.multiplyExact(y, rowPitch), Math.multiplyExact(z, slicePitch)));
    }

    Box movedBy(long distance) {
        return new Box(start + distance, width, rows, slices, rowPitch, slicePitch);
    }

    /** For a box at an address that the host has passed. What lies between its rows does not matter. */
    Box checked(boolean write) {
        for (long row = 0; Host.guest() != null && row < rowCount(); row++) {
            Host.checked(rowStart(row), width, write);
        }
        return this;
    }

    long rowCount() {
        return rows * slices;
    }

    /** Where a row begins, counting rows through all slices. */
    long rowStart(long row) {
        return start + row / rows * slicePitch + row % rows * rowPitch;
    }

    /** The distance from the first byte to just past the last. */
    long span() {
        return rowStart(rowCount() - 1) + width - start;
    }

    /** For two boxes of one size, which start at addresses. */
    void copyFrom(Box source) {
        long bytes = width * rowCount();
        if (span() == bytes && source.span() == bytes) {
            Host.move(start, source.start, bytes);
            return;
        }
        for (long row = 0; row < rowCount(); row++) {
            Host.move(rowStart(row), source.rowStart(row), width);
        }
    }

    /** Whether any byte is in both. It merges the two lists of rows, which costs less than the copy would. */
    boolean overlaps(Box other) {
        long mine = 0;
        long theirs = 0;
        while (mine < rowCount() && theirs < other.rowCount()) {
            if (rowStart(mine) + width <= other.rowStart(theirs)) {
                mine++;
            } else if (other.rowStart(theirs) + other.width <= rowStart(mine)) {
                theirs++;
            } else {
                return true;
            }
        }
        return false;
    }
}
