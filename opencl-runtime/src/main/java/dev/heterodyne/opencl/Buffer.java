package dev.heterodyne.opencl;

import dev.heterodyne.hsa.CpuMonitor;
import dev.heterodyne.memory.Region;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A buffer or a sub-buffer, or the bytes of the other memory objects, which extend it. The host and every device see
 * them at the same address, so nothing is ever migrated.
 */
class Buffer extends ClObject {
    static final int TYPE = 0x10F0;

    private final Context context;
    private final long flags;
    private final Region region;
    private final @Nullable Buffer parent;

    /** What {@code USE_HOST_PTR} pointed into, if that came from clSVMAlloc. */
    private final @Nullable SvmAllocation svm;

    private final long offset;
    private final long size;
    private final List<HostFunction> destructors = new ArrayList<>();

    /** How many times each pointer is mapped. */
    private final Map<Long, Integer> mappings = new HashMap<>();

    private int mapCount;

    /** Takes over the region, which is adopted host memory under {@code USE_HOST_PTR}. */
    Buffer(Context context, long flags, Region region) {
        this.context = context;
        this.flags = flags;
        this.region = region;
        parent = null;
        offset = 0;
        size = region.size();
        context.hold();
        SvmAllocation under = usesHostMemory() ? context.platform().svm().at(region.base()) : null;
        svm = under != null && under.holdIfAlive() ? under : null;
    }

    Buffer(Buffer parent, long flags, long offset, long size) {
        context = parent.context;
        this.flags = flags;
        region = parent.region;
        this.parent = parent;
        this.offset = offset;
        this.size = size;
        svm = null;
        parent.hold();
    }

    /** The {@code cl_mem_object_type}. */
    int type() {
        return TYPE;
    }

    Context context() {
        return context;
    }

    long flags() {
        return flags;
    }

    @Nullable
    Buffer parent() {
        return parent;
    }

    long offset() {
        return offset;
    }

    long size() {
        return size;
    }

    long address() {
        return (parent == null ? region.base() : parent.address()) + offset;
    }

    boolean usesHostMemory() {
        return (flags & MemoryFlags.USE_HOST_PTR) != 0;
    }

    boolean usesSvm() {
        return type() == TYPE && owner().svm != null;
    }

    /** Whether the two are one buffer or parts of one. */
    boolean sharesStorageWith(Buffer other) {
        return owner() == other.owner();
    }

    private Buffer owner() {
        Buffer owner = this;
        while (owner.parent != null) {
            owner = owner.parent;
        }
        return owner;
    }

    /** The address of a range, which must lie inside the buffer and not be empty. */
    long addressOf(long start, long length) throws ClException {
        ClException.require(length != 0 && contains(start, length), Status.INVALID_VALUE);
        return address() + start;
    }

    boolean contains(long start, long length) {
        return start >= 0 && length >= 0 && length <= size - start;
    }

    void requireHostMayRead() throws ClException {
        ClException.require(
                (flags & (MemoryFlags.HOST_WRITE_ONLY | MemoryFlags.HOST_NO_ACCESS)) == 0, Status.INVALID_OPERATION);
    }

    void requireHostMayWrite() throws ClException {
        ClException.require(
                (flags & (MemoryFlags.HOST_READ_ONLY | MemoryFlags.HOST_NO_ACCESS)) == 0, Status.INVALID_OPERATION);
    }

    synchronized void addMapping(long pointer) {
        if (mapCount == 0 && !owner().usesHostMemory()) {
            Host.setRights(region, true);
        }
        mappings.put(pointer, mappings.getOrDefault(pointer, 0) + 1);
        mapCount++;
    }

    synchronized void removeMapping(long pointer) throws ClException {
        Integer count = mappings.remove(pointer);
        if (count == null) {
            throw new ClException(Status.INVALID_VALUE);
        }
        if (count > 1) {
            mappings.put(pointer, count - 1);
        }
        mapCount--;
    }

    synchronized int mapCount() {
        return mapCount;
    }

    synchronized void addDestructor(HostFunction destructor) {
        destructors.add(destructor);
    }

    @Override
    synchronized void dispose() {
        // The region goes first: a destructor may free the host memory under it.
        if (parent == null && usesHostMemory()) {
            context.platform().memory().release(region);
            CpuMonitor cpu = Tracing.currentCpu();
            if (cpu != null && !destructors.isEmpty()) {
                cpu.handedBack(region.base(), size);
            }
        } else if (parent == null) {
            context.platform().freeBuffer(region);
        }
        if (svm != null) {
            svm.drop();
        }
        for (int i = destructors.size() - 1; i >= 0; i--) {
            HostFunction destructor = destructors.get(i);
            Callbacks.post(() -> destructor.call(handle()));
        }
        (parent == null ? context : parent).drop();
    }
}
