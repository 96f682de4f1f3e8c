package dev.heterodyne.analysis.race;

import dev.heterodyne.core.launch.Launch;

/** Turns the flat ids of a launch into words. */
public final class GridShape {
    private final int[] groupSize;
    private final int[] groupCount;

    public GridShape(Launch launch) {
        groupSize = launch.groupSize;
        groupCount = launch.groupCount;
    }

    public String name(long group, int item) {
        return (item == Stamp.COPIER ? "an asynchronous copy" : "work-item " + triple(item, groupSize))
                + " of work-group " + triple(group, groupCount);
    }

    private static String triple(long flat, int[] sizes) {
        long x = Integer.toUnsignedLong(sizes[0]);
        long y = Integer.toUnsignedLong(sizes[1]);
        return "(" + flat % x + ", " + flat / x % y + ", " + flat / x / y + ")";
    }
}
