package dev.heterodyne.opencl;

import dev.heterodyne.hsa.Monitor;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.HostMappings;
import dev.heterodyne.memory.Region;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The platform's shared virtual memory: the allocations of clSVMAlloc, and what the host's pointers point to. */
final class SharedMemory {
    private final Platform platform;
    private final Map<Long, SvmAllocation> byBase = new ConcurrentHashMap<>();
    private volatile HostMappings mappings = new HostMappings();
    private volatile boolean known;

    SharedMemory(Platform platform) {
        this.platform = platform;
    }

    /** Notes that the host program has asked about shared memory or used it, as none that is written for 1.2 does. */
    void noteUse() {
        known = true;
    }

    boolean isKnownToHost() {
        return known;
    }

    SvmAllocation allocate(Context context, long size, long alignment) throws ClException {
        var allocation = new SvmAllocation(context, platform.allocate(size, alignment, context.capacity()));
        byBase.put(allocation.region().base(), allocation);
        Host.setRights(allocation.region(), true);
        Tracing tracing = Tracing.current();
        if (tracing != null && Tracing.currentCpu() != null) {
            tracing.monitor.allocated(allocation.region().base(), size, Monitor.Contents.UNINITIALIZED);
        }
        return allocation;
    }

    void remove(SvmAllocation allocation) {
        byBase.remove(allocation.region().base());
        platform.freeWarily(allocation.region());
        // Addresses that were ours may have left the process.
        mappings = new HostMappings();
    }

    /** The allocation that holds an address. The host may have freed it, if something else still holds it. */
    @Nullable
    SvmAllocation at(long address) {
        Region region = byBase.isEmpty() ? null : platform.memory().find(address);
        return region == null ? null : byBase.get(region.base());
    }

    /** Whether a pointer is one of ours that is no longer good. One just past an allocation's end is as good as it. */
    boolean isStale(long pointer) {
        return AddressSpace.isReserved(pointer) && !isLive(pointer) && !isLive(pointer - 1);
    }

    private boolean isLive(long address) {
        SvmAllocation allocation = at(address);
        return allocation == null ? platform.memory().find(address) != null : !allocation.isFreed();
    }

    /** Checks a range that a command is to touch, and has the command hold the allocation, if it is in one. */
    void lend(Command command, long address, long size, boolean write) throws ClException {
        ClException.require(address != 0 && size >= 0, Status.INVALID_VALUE);
        String complaint =
                AddressSpace.isReserved(address) ? faultOfOurs(address, size) : faultOfHosts(address, size, write);
        if (complaint != null) {
            command.queue()
                    .context()
                    .report("the " + size + " bytes at SVM pointer 0x" + Long.toHexString(address) + " " + complaint);
            throw new ClException(Status.INVALID_VALUE);
        }
        SvmAllocation allocation = at(address);
        if (allocation != null) {
            command.uses(allocation);
        }
    }

    private @Nullable String faultOfOurs(long address, long size) {
        if (isStale(address)) {
            return "have been freed, or were never allocated";
        }
        Region region = platform.memory().find(address);
        return size <= (region == null ? 0 : region.end() - address) ? null : "reach past the end of their allocation";
    }

    /** Mappings that were read earlier serve while they say yes: like any library, we trust the host with its own. */
    private @Nullable String faultOfHosts(long address, long size, boolean write) {
        if (covers(mappings, address, size, write)) {
            return null;
        }
        var fresh = new HostMappings();
        mappings = fresh;
        return covers(fresh, address, size, write)
                ? null
                : "are not " + (write ? "writable" : "readable") + " memory of the program";
    }

    private static boolean covers(HostMappings mappings, long address, long size, boolean write) {
        for (long done = 0; done < size; ) {
            Region region = mappings.find(address + done);
            if (region == null || (write && !region.writable())) {
                return false;
            }
            done = region.end() - address;
        }
        return true;
    }
}
