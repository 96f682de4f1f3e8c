package dev.heterodyne.opencl;

/**
 * Chooses a work-group size when the host gives none. Rows of a group should fill the SIMD lanes, every compute unit
 * should get several groups, and choices should repeat, because a kernel is translated once for each size.
 */
final class GroupSizes {
    static final int LANES = 16;

    private static final int[] USUAL_SIZES = {256, 64, LANES};
    private static final int GROUPS_PER_UNIT = 4;

    private GroupSizes() {}

    /** Sizes for three dimensions that divide the global ones. */
    static long[] choose(long[] global, int computeUnits, int limit) {
        double items = (double) global[0] * global[1] * global[2];
        int wanted = LANES;
        for (int size : USUAL_SIZES) {
            if (items >= (double) size * GROUPS_PER_UNIT * computeUnits) {
                wanted = Math.max(wanted, size);
            }
        }
        wanted = Math.min(wanted, limit);
        long x = rowSize(global[0], wanted, limit);
        long y = powerOfTwoIn(global[1], wanted / x);
        long z = powerOfTwoIn(global[2], wanted / (x * y));
        return new long[] {x, y, z};
    }

    private static long rowSize(long width, int wanted, int limit) {
        long power = powerOfTwoIn(width, wanted);
        if (power >= LANES && power * 4 >= wanted) {
            return power;
        }
        for (int size = wanted / LANES * LANES; size > 0; size -= LANES) {
            if (width % size == 0) {
                return size;
            }
        }
        // Lanes will idle at the end of each row, so a long row matters more than the number of groups.
        long best = 1;
        for (int size = 2; size <= Math.min(width, limit) && (size <= wanted || best < LANES); size++) {
            if (width % size == 0) {
                best = size;
            }
        }
        return best;
    }

    private static long powerOfTwoIn(long size, long atMost) {
        return Math.min(Long.lowestOneBit(size), Long.highestOneBit(Math.max(atMost, 1)));
    }
}
