package dev.heterodyne.core.launch;

import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.jvm.Host;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Region;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One host thread's part in a launch.  */
public final class Worker extends Host {
    /** More scratch memory than this goes back to the host after each launch. */
    private static final long KEPT_BYTES = 16L << 20;

    private static final int CACHED_REGIONS = 4;

    // The id of the work-group, unsigned.
    public int groupX;
    public int groupY;
    public int groupZ;

    /** The host address of offset 0 of the group segment. */
    public long groupBase;

    /** For the executor to keep what it likes between groups. It is null at the start of a launch. */
    public @Nullable Object executorState;

    /** The same for the helpers that the kernel calls. */
    public @Nullable Object guestState;

    /** Lets one more group of the launch run beside this one, which may be waiting for it. Null if that is not to be. */
    public @Nullable Runnable relief;

    /** Null unless a tool is watching. */
    public Tool.@Nullable Observation observation;

    /** Where its own {@link Launch#counts} are. */
    public long counters;

    private final Scratch counterMemory = new Scratch();
    private final Scratch groupMemory = new Scratch();
    private final Scratch workArea = new Scratch();
    private final Scratch callArea = new Scratch();
    private final @Nullable Region[] cachedRegions = new Region[CACHED_REGIONS];
    private int nextCacheEntry;
    private @Nullable Launch launch;
    private @Nullable Instr lastFault;

    /** Joins a launch. */
    public void begin(Launch next) {
        launch = next;
        groupBase = reserve(groupMemory, next.groupBytes);
        if (next.counts.length > 0) {
            counters = reserve(counterMemory, (long) next.counts.length * Long.BYTES);
            RawMemory.UNSAFE.setMemory(counters, (long) next.counts.length * Long.BYTES, (byte) 0);
        }
    }

    /** Memory for the executor, such as that of work-items' private variables. A later call may move it. */
    public long workArea(long bytes) {
        return reserve(workArea, bytes);
    }

    /** The same for a function that the kernel calls. */
    public long callArea(long bytes) {
        return reserve(callArea, bytes);
    }

    private static long reserve(Scratch scratch, long bytes) {
        try {
            return scratch.reserve(bytes);
        } catch (OutOfGuestMemoryException e) {
            throw new GroupAbort("ran out of host memory: " + e.getMessage());
        }
    }

    /** Leaves the launch, and forgets all that was true only during it. */
    public void end() {
        if (launch != null && counters != 0) {
            long[] sums = launch.counts;
            synchronized (sums) {
                for (int i = 0; i < sums.length; i++) {
                    sums[i] += RawMemory.UNSAFE.getLong(counters + (long) i * Long.BYTES);
                }
            }
        }
        counters = 0;
        launch = null;
        lastFault = null;
        executorState = null;
        guestState = null;
        relief = null;
        observation = null;
        Arrays.fill(cachedRegions, null);
        groupMemory.releaseIfOver(KEPT_BYTES);
        workArea.releaseIfOver(KEPT_BYTES);
    }

    /** Gives back its off-heap memory. */
    public void dispose() {
        groupMemory.releaseIfOver(-1);
        workArea.releaseIfOver(-1);
        callArea.releaseIfOver(-1);
        counterMemory.releaseIfOver(-1);
    }

    public Launch launch() {
        return Objects.requireNonNull(launch);
    }

    /** Stands at the work-group with a flat id, in which x varies fastest. */
    public void moveTo(long group) {
        long countX = Integer.toUnsignedLong(launch().groupCount[0]);
        long countY = Integer.toUnsignedLong(launch().groupCount[1]);
        groupX = (int) (group % countX);
        groupY = (int) (group / countX % countY);
        groupZ = (int) (group / countX / countY);
    }

    /** Steps to the work-group with the next flat id. */
    public void advance() {
        int[] counts = launch().groupCount;
        if (++groupX == counts[0]) {
            groupX = 0;
            if (++groupY == counts[1]) {
                groupY = 0;
                groupZ++;
            }
        }
    }

    public int groupId(int dimension) {
        return dimension == 0 ? groupX : dimension == 1 ? groupY : groupZ;
    }

    /** How many work-items this group has in a dimension: the group size, unless the grid ends first. */
    public int itemsIn(int dimension) {
        int size = launch().groupSize[dimension];
        return Arithmetic.minU(size, launch().gridSize[dimension] - groupId(dimension) * size);
    }

    /** Whether an access needs leave to write. */
    public static boolean writes(Instr access) {
        return access.op() == Op.STORE
                || (access.op() == Op.ATOMIC && access.atomic().kind() != Atomic.Kind.LOAD);
    }

    /** Whether bytes lie within an extent or, for {@link Layout#LOOKED_UP}, within one region. */
    public boolean allows(int extent, long address, int size, boolean write) {
        if (extent == Layout.LOOKED_UP) {
            return lookUp(address, size, write);
        }
        Launch current = launch();
        return address >= current.start(extent)
                && address <= (write ? current.writeEnd(extent) : current.end(extent)) - size;
    }

    /** Whether bytes at a global address lie within one region. */
    private boolean lookUp(long address, int size, boolean write) {
        Region region = regionAt(address);
        return region != null && address <= region.end() - size && (region.writable() || !write);
    }

    /** The region that holds a global address. */
    public @Nullable Region regionAt(long address) {
        for (Region region : cachedRegions) {
            if (region != null && address >= region.base() && address < region.end()) {
                return region;
            }
        }
        Region found = launch().memory.find(address);
        if (found != null) {
            cachedRegions[nextCacheEntry] = found;
            nextCacheEntry = (nextCacheEntry + 1) % CACHED_REGIONS;
        }
        return found;
    }

    /** Reports an access that was refused: out of bounds, a write to read-only memory, or a misaligned atomic. */
    public void fault(Instr access, int extent, long address) {
        // A tool gives its own, fuller report.
        if (access != lastFault && observation == null) {
            lastFault = access;
            launch().faults.report(launch(), access, extent, address);
        }
    }

    /** What to throw at a {@link Op#TRAP}. */
    public GroupAbort trapped(Location location) {
        return abort("reached a trap or unreachable code", location);
    }

    /** What to throw on seeing {@link #stop}. */
    public GroupAbort stopped(Location location) {
        return abort("was interrupted", location);
    }

    /** What to throw to end the launch. The words continue a sentence that starts with the kernel's name. */
    public GroupAbort abort(String what, Location location) {
        String group = " in work-group (" + Integer.toUnsignedString(groupX) + ", " + Integer.toUnsignedString(groupY)
                + ", " + Integer.toUnsignedString(groupZ) + ")";
        return new GroupAbort(what + (location.isKnown() ? " at " + location : "") + (launch().regrouped ? "" : group));
    }
}
