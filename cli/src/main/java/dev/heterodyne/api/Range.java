package dev.heterodyne.api;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The work-items of a launch, in one to three dimensions. */
public final class Range {
    static final int DIMENSIONS = 3;
    static final long MAX_SIZE = 0xffff_ffffL;

    private static final int PREFERRED_GROUP_SIZE = 256;

    private final long[] sizes;
    private final int @Nullable [] groupSizes;

    private Range(long[] sizes, int @Nullable [] groupSizes) {
        this.sizes = sizes;
        this.groupSizes = groupSizes;
    }

    /** A range with these global sizes, whose work-groups the emulator chooses. */
    public static Range of(long... sizes) {
        if (sizes.length == 0 || sizes.length > DIMENSIONS) {
            throw new EmulatorException("a range has 1 to 3 dimensions, not " + sizes.length);
        }
        for (long size : sizes) {
            if (size < 1 || size > MAX_SIZE) {
                throw new EmulatorException("a global size must be from 1 to " + MAX_SIZE + ", not " + size);
            }
        }
        return new Range(sizes.clone(), null);
    }

    /** This range, cut into work-groups of these sizes. */
    public Range inGroupsOf(int... groupSizes) {
        if (groupSizes.length != sizes.length) {
            throw new EmulatorException("the range has " + sizes.length + " dimensions, not " + groupSizes.length);
        }
        for (int i = 0; i < sizes.length; i++) {
            if (groupSizes[i] < 1 || sizes[i] % groupSizes[i] != 0) {
                throw new EmulatorException(
                        "the local size " + groupSizes[i] + " does not divide the global size " + sizes[i]);
            }
        }
        return new Range(sizes, groupSizes.clone());
    }

    int dimensions() {
        return sizes.length;
    }

    long size(int dimension) {
        return dimension < sizes.length ? sizes[dimension] : 1;
    }

    boolean hasGroups() {
        return groupSizes != null;
    }

    /** The group's size in all three dimensions: as given, or else the largest row that divides the range. */
    int[] groupSizes(int maxGroupSize) {
        int[] group = new int[DIMENSIONS];
        Arrays.fill(group, 1);
        if (groupSizes != null) {
            System.arraycopy(groupSizes, 0, group, 0, groupSizes.length);
            return group;
        }
        group[0] = Math.min(PREFERRED_GROUP_SIZE, maxGroupSize);
        while (sizes[0] % group[0] != 0) {
            group[0]--;
        }
        return group;
    }
}
