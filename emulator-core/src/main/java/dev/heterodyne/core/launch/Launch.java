package dev.heterodyne.core.launch;

import dev.heterodyne.core.ir.Space;
import dev.heterodyne.memory.MemoryView;
import dev.heterodyne.memory.Region;
import java.util.Arrays;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** What is the same for every work-group of one launch. Nothing may change its arrays. */
public final class Launch {
    /** The bounds of extent {@code e} are at {@code e * BOUNDS_STRIDE} plus START, END and WRITE_END. */
    public static final int BOUNDS_STRIDE = 3;

    public static final int START = 0;
    public static final int END = 1;

    /** Equal to the start where the extent is read-only, and else to the end. */
    public static final int WRITE_END = 2;

    private static final int PRIVATE_ALIGNMENT = 16;
    private static final long[] NO_COUNTS = {};
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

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

    public final Layout layout;
    /** What the agent says of the launch, for its helpers to read. It is set before the launch starts. */
    public @Nullable Object origin;

    /** Under a meter, what each {@code count} operation has come to. Workers add to it as they leave. */
    public long[] counts = NO_COUNTS;

    /** For a meter's probes to find their state. */
    public @Nullable Object tracer;

    public final MemoryView memory;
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
        bounds = layout.variableBounds.clone();
        bound(bounds, Layout.GROUP_SEGMENT, 0, groupBytes, true);
        bound(bounds, Layout.PRIVATE_SEGMENT, 0, layout.privateBytes(), true);
        bound(bounds, Layout.KERNARG_SEGMENT, kernargAddress, layout.kernargBytes(), false);
        for (int argument : layout.arguments) {
            bounds[argument * BOUNDS_STRIDE + START] += kernargAddress;
            bounds[argument * BOUNDS_STRIDE + END] += kernargAddress;
            bounds[argument * BOUNDS_STRIDE + WRITE_END] += kernargAddress;
        }
        for (int pointee : layout.pointees) {
            boundPointee(pointee);
        }
    }

    /** The same work-items in groups of another size, for a kernel that cannot tell. */
    public Launch inGroupsOf(int[] size) {
        if (Arrays.equals(size, groupSize)) {
            return this;
        }
        Launch other = copy(layout, size);
        other.regrouped = true;
        return other;
    }

    /** The same launch, for another copy of the kernel. */
    public Launch forLayout(Layout other) {
        return copy(other, groupSize);
    }

    private Launch copy(Layout other, int[] size) {
        Launch copy = new Launch(other, memory, faults, dimensions, size, gridSize, kernargAddress, groupBytes);
        copy.counts = counts;
        copy.tracer = tracer;
        copy.origin = origin;
        return copy;
    }

    /** The value that {@link #privateStride} has in every launch of a kernel. */
    public static long privateStride(Layout layout) {
        return (layout.privateBytes() + (long) PRIVATE_ALIGNMENT - 1) & -PRIVATE_ALIGNMENT;
    }

    static void bound(long[] bounds, int extent, long start, long size, boolean writable) {
        bounds[extent * BOUNDS_STRIDE + START] = start;
        bounds[extent * BOUNDS_STRIDE + END] = start + size;
        bounds[extent * BOUNDS_STRIDE + WRITE_END] = writable ? start + size : start;
    }

    private void boundPointee(int extent) {
        long pointer = valueOf(extent - 1);
        if (layout.extents().get(extent).space() != Space.GROUP) {
            Region region = pointer == 0 ? null : memory.findPointee(pointer);
            if (region != null) {
                bound(bounds, extent, region.base(), region.size(), region.writable());
            }
        } else if (pointer >= 0 && pointer <= groupBytes) {
            bound(bounds, extent, pointer, nextGroupPointer(pointer) - pointer, true);
        }
    }

    /** A local buffer's size is not passed, but it ends no later than where the next one starts. */
    private long nextGroupPointer(long pointer) {
        long next = groupBytes;
        for (int pointee : layout.pointees) {
            if (layout.extents().get(pointee).space() == Space.GROUP) {
                long other = valueOf(pointee - 1);
                next = other > pointer ? Math.min(next, other) : next;
            }
        }
        return next;
    }

    /** The value of the argument with an extent, if it has 4 or 8 bytes; else zero. */
    public long valueOf(int argument) {
        long start = bounds[argument * BOUNDS_STRIDE + START];
        long size = bounds[argument * BOUNDS_STRIDE + END] - start;
        return size == Long.BYTES
                ? UNSAFE.getLong(null, start)
                : size == Integer.BYTES ? UNSAFE.getInt(null, start) : 0;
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
