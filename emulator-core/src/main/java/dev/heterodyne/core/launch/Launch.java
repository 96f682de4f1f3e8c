package dev.heterodyne.core.launch;

import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.memory.MemoryView;
import dev.heterodyne.memory.Region;
import java.util.Arrays;
import java.util.Objects;

/** What is the same for every work-group of one launch. Nothing may change its arrays. */
public final class Launch {
    /** The bounds of extent {@code e} are at {@code e * BOUNDS_STRIDE} plus START, END and WRITE_END. */
    public static final int BOUNDS_STRIDE = 3;

    public static final int START = 0;
    public static final int END = 1;

    /** Equal to the start where the extent is read-only, and else to the end. */
    public static final int WRITE_END = 2;

    private static final int PRIVATE_ALIGNMENT = 16;

    public final int dimensions;

    // One entry for each of three dimensions. Grid sizes and group counts are unsigned.
    public final int[] groupSize;
    public final int[] gridSize;
    public final int[] groupCount = new int[3];

    /** Whether the grid is a whole number of groups. If not, the last group in a dimension is smaller. */
    public final boolean wholeGroups;

    public final long kernargAddress;

    /** The static and dynamic parts together. */
    public final int groupBytes;

    /** The distance from one work-item's private memory to the next one's. */
    public final long privateStride;

    /** Offsets for the group and private spaces, and host addresses for the others. None is negative. */
    public final long[] bounds;

    final Layout layout;
    final MemoryView memory;
    final FaultReporter faults;

    /** Whether the groups are not those that the program asked for. */
    boolean regrouped;

    /** The caller has checked that the arguments lie in a region, and keeps a visit open while the launch runs. */
    public Launch(
            Layout layout,
            MemoryView memory,
            FaultReporter faults,
            int dimensions,
            int[] groupSize,
            int[] gridSize,
            long kernargAddress,
            int groupBytes) {
        this.layout = layout;
        this.memory = memory;
        this.faults = faults;
        this.dimensions = dimensions;
        this.groupSize = groupSize;
        this.gridSize = gridSize;
        this.kernargAddress = kernargAddress;
        this.groupBytes = groupBytes;
        boolean whole = true;
        for (int d = 0; d < groupCount.length; d++) {
            groupCount[d] = (int) Math.ceilDiv(Integer.toUnsignedLong(gridSize[d]), groupSize[d]);
            whole &= Integer.remainderUnsigned(gridSize[d], groupSize[d]) == 0;
        }
        wholeGroups = whole;
        privateStride = privateStride(layout);
        bounds = new long[layout.extents().size() * BOUNDS_STRIDE];
        bound(Layout.GROUP_SEGMENT, 0, groupBytes, true);
        bound(Layout.PRIVATE_SEGMENT, 0, layout.privateBytes(), true);
        bound(Layout.KERNARG_SEGMENT, kernargAddress, layout.kernargBytes(), false);
        for (int index = 0; index < layout.extents().size(); index++) {
            Layout.Extent extent = layout.extents().get(index);
            Variable variable = extent.variable();
            if (variable != null && extent.kind() == Layout.Kind.VARIABLE) {
                boundVariable(index, variable, extent.start());
            } else if (variable != null) {
                boundPointee(index, variable);
            }
        }
    }

    /** The same work-items in groups of another size, for a kernel that cannot tell. */
    public Launch inGroupsOf(int[] size) {
        if (Arrays.equals(size, groupSize)) {
            return this;
        }
        Launch other = new Launch(layout, memory, faults, dimensions, size, gridSize, kernargAddress, groupBytes);
        other.regrouped = true;
        return other;
    }

    /** The value that {@link #privateStride} has in every launch of a kernel. */
    public static long privateStride(Layout layout) {
        return (layout.privateBytes() + (long) PRIVATE_ALIGNMENT - 1) & -PRIVATE_ALIGNMENT;
    }

    private void bound(int extent, long start, long size, boolean writable) {
        bounds[extent * BOUNDS_STRIDE + START] = start;
        bounds[extent * BOUNDS_STRIDE + END] = start + size;
        bounds[extent * BOUNDS_STRIDE + WRITE_END] = writable ? start + size : start;
    }

    private void boundVariable(int extent, Variable variable, long start) {
        boolean argument = variable.space() == Space.KERNARG;
        boolean writable = !argument && variable.space() != Space.READONLY;
        bound(extent, argument ? kernargAddress + start : start, variable.size(), writable);
    }

    private void boundPointee(int extent, Variable argument) {
        long pointer = valueOf(argument);
        if (argument.pointee() != Space.GROUP) {
            Region region = memory.findPointee(pointer);
            if (region != null) {
                bound(extent, region.base(), region.size(), region.writable());
            }
        } else if (pointer >= 0 && pointer <= groupBytes) {
            bound(extent, pointer, nextGroupPointer(pointer) - pointer, true);
        }
    }

    /** A local buffer's size is not passed, but it ends no later than where the next one starts. */
    private long nextGroupPointer(long pointer) {
        long next = groupBytes;
        for (Layout.Extent extent : layout.extents()) {
            if (extent.kind() == Layout.Kind.POINTEE && extent.space() == Space.GROUP) {
                long other = valueOf(Objects.requireNonNull(extent.variable()));
                next = other > pointer ? Math.min(next, other) : next;
            }
        }
        return next;
    }

    long valueOf(Variable argument) {
        long offset = layout.extents().get(layout.extentOf(argument)).start();
        return GuestMemory.load(argument.size() == Long.BYTES ? Cell.I64 : Cell.I32, kernargAddress + offset);
    }

    public long start(int extent) {
        return bounds[extent * BOUNDS_STRIDE + START];
    }

    public long end(int extent) {
        return bounds[extent * BOUNDS_STRIDE + END];
    }

    public long writeEnd(int extent) {
        return bounds[extent * BOUNDS_STRIDE + WRITE_END];
    }

    /** The number of work-items in a whole group. */
    public int groupItems() {
        return groupSize[0] * groupSize[1] * groupSize[2];
    }

    /** The number of work-groups. */
    public long groups() {
        return Integer.toUnsignedLong(groupCount[0])
                * Integer.toUnsignedLong(groupCount[1])
                * Integer.toUnsignedLong(groupCount[2]);
    }
}
