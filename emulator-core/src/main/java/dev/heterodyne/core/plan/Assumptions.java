package dev.heterodyne.core.plan;

import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.launch.Launch;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.memory.Region;
import java.util.Arrays;
import java.util.BitSet;

/** What translated code takes for granted about a launch. Code serves any launch that its assumptions hold of. */
public final class Assumptions {
    /** Ids below this leave index arithmetic room in 32 bits. The next bound leaves room only for a group. */
    private static final long[] GRID_BOUNDS = {1L << 27, (1L << 31) - (1L << 18), 1L << 32};

    /** Beyond this power of two, a grid size's being a multiple of it is of no use. */
    private static final int USEFUL_MULTIPLE = 64;

    private final int dimensions;
    private final int[] groupSize;
    /** Zero where it is not fixed. */
    private final long[] gridSize;

    private final long[] gridBound;
    private final int[] gridMultiple;
    private final boolean wholeGroups;

    /** By extent: the value of an argument and whether it is fixed, and the room behind a pointer argument. */
    private final long[] values;

    private final BitSet fixed;
    private final int[] pointees;
    private final long[] readRoom;
    private final long[] writeRoom;

    /** Whether all that pointer arguments point into has {@link Region#MARGIN_BYTES margins}. */
    private boolean margins = true;

    /** Everything that is true of a launch. */
    public Assumptions(Layout layout, Launch launch) {
        dimensions = launch.dimensions;
        groupSize = launch.groupSize;
        wholeGroups = launch.wholeGroups;
        gridSize = new long[3];
        gridBound = new long[3];
        gridMultiple = new int[3];
        for (int d = 0; d < 3; d++) {
            gridSize[d] = Integer.toUnsignedLong(launch.gridSize[d]);
            gridMultiple[d] = Integer.lowestOneBit(launch.gridSize[d] | USEFUL_MULTIPLE);
            for (int i = GRID_BOUNDS.length - 1; i >= 0 && gridSize[d] <= GRID_BOUNDS[i]; i--) {
                gridBound[d] = GRID_BOUNDS[i];
            }
        }
        values = new long[layout.extents().size()];
        fixed = layout.plainWords;
        readRoom = new long[values.length];
        writeRoom = new long[values.length];
        pointees = layout.pointees;
        for (int argument : layout.arguments) {
            values[argument] = launch.valueOf(argument);
        }
        for (int i : pointees) {
            long pointer = values[i - 1];
            margins &= layout.extents().get(i).space() == Space.GROUP
                    || launch.start(i) == launch.end(i)
                    || Region.hasMargins(launch.start(i));
            if (pointer >= launch.start(i)) {
                readRoom[i] = Math.max(0, launch.end(i) - pointer);
                writeRoom[i] = Math.max(0, launch.writeEnd(i) - pointer);
            }
        }
    }

    private Assumptions(Assumptions other) {
        dimensions = other.dimensions;
        groupSize = other.groupSize;
        wholeGroups = other.wholeGroups;
        gridSize = other.gridSize.clone();
        gridBound = other.gridBound.clone();
        gridMultiple = other.gridMultiple.clone();
        values = other.values;
        fixed = (BitSet) other.fixed.clone();
        pointees = other.pointees;
        readRoom = other.readRoom.clone();
        writeRoom = other.writeRoom.clone();
        margins = other.margins;
    }

    /** Whether the two are of launches with groups of one shape. Nothing else is always assumed. */
    public boolean hasGroupsOf(Assumptions other) {
        return dimensions == other.dimensions
                && wholeGroups == other.wholeGroups
                && Arrays.equals(groupSize, other.groupSize);
    }

    /** Whether all that is assumed here is among the facts of a launch. */
    public boolean holdFor(Assumptions facts) {
        boolean hold = hasGroupsOf(facts) && (facts.margins || !margins);
        for (int d = 0; hold && d < 3; d++) {
            hold = (gridSize[d] == 0 || gridSize[d] == facts.gridSize[d])
                    && gridBound[d] >= facts.gridBound[d]
                    && gridMultiple[d] <= facts.gridMultiple[d];
        }
        for (int i = fixed.nextSetBit(0); hold && i >= 0; i = fixed.nextSetBit(i + 1)) {
            hold = values[i] == facts.values[i];
        }
        for (int i = 0; hold && i < pointees.length; i++) {
            int extent = pointees[i];
            hold = readRoom[extent] <= facts.readRoom[extent] && writeRoom[extent] <= facts.writeRoom[extent];
        }
        return hold;
    }

    /** What is true both here and of another launch with the same groups. What has changed once is given up. */
    public Assumptions sharedWith(Assumptions facts) {
        Assumptions shared = new Assumptions(this);
        shared.margins &= facts.margins;
        for (int d = 0; d < 3; d++) {
            shared.gridSize[d] = gridSize[d] == facts.gridSize[d] ? gridSize[d] : 0;
            shared.gridBound[d] = Math.max(gridBound[d], facts.gridBound[d]);
            int certain = wholeGroups ? Integer.lowestOneBit(groupSize[d] | USEFUL_MULTIPLE) : 1;
            shared.gridMultiple[d] = gridMultiple[d] <= facts.gridMultiple[d] ? gridMultiple[d] : certain;
        }
        for (int i = 0; i < values.length; i++) {
            shared.fixed.set(i, fixed.get(i) && values[i] == facts.values[i]);
            shared.readRoom[i] = readRoom[i] <= facts.readRoom[i] ? readRoom[i] : 0;
            shared.writeRoom[i] = writeRoom[i] <= facts.writeRoom[i] ? writeRoom[i] : 0;
        }
        return shared;
    }

    /** These, less all but the arguments that are zero, which global offsets nearly always are. */
    public Assumptions loosened() {
        Assumptions loose = new Assumptions(this);
        Arrays.fill(loose.gridSize, 0, dimensions, 0);
        Arrays.fill(loose.readRoom, 0);
        Arrays.fill(loose.writeRoom, 0);
        for (int i = 0; i < values.length; i++) {
            loose.fixed.set(i, fixed.get(i) && values[i] == 0);
        }
        return loose;
    }

    /** These, less the arguments that the kernel does not read as integers, on which nothing would be gained. */
    public Assumptions about(BitSet integerArguments) {
        Assumptions relevant = new Assumptions(this);
        relevant.fixed.and(integerArguments);
        return relevant;
    }

    int dimensions() {
        return dimensions;
    }

    public int groupSize(int dimension) {
        return groupSize[dimension];
    }

    boolean hasMargins() {
        return margins;
    }

    boolean wholeGroups() {
        return wholeGroups;
    }

    /** Zero if it may be anything. */
    long gridSize(int dimension) {
        return gridSize[dimension];
    }

    /** No global id reaches this. */
    long gridBound(int dimension) {
        return gridSize[dimension] != 0 ? gridSize[dimension] : gridBound[dimension];
    }

    /** Whether the grid size is a multiple of a power of two. */
    boolean gridDividesBy(int dimension, int lanes) {
        return gridMultiple[dimension] >= lanes;
    }

    boolean isFixed(int extent) {
        return fixed.get(extent);
    }

    /** The value of the argument with an extent. */
    public long valueOf(int extent) {
        return values[extent];
    }

    /** How many bytes from a pointer argument on are certain to be accessible. */
    long room(int extent, boolean write) {
        return write ? writeRoom[extent] : readRoom[extent];
    }
}
