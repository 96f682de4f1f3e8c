package dev.heterodyne.opencl;

import dev.heterodyne.hsa.Agent;
import dev.heterodyne.hsa.Computer;
import dev.heterodyne.hsa.Monitor;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.PageRights;
import dev.heterodyne.memory.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** The emulated computer as an OpenCL platform. It lives as long as the process. */
final class Platform extends ClObject {
    static final String NAME = "Heterodyne";
    static final String RELEASE = "0.1.0";
    static final String VERSION = "OpenCL 2.0 " + NAME + " " + RELEASE;
    static final String PROFILE = "FULL_PROFILE";
    static final String EXTENSIONS = "cl_khr_icd";

    private final AddressSpace memory;
    private final List<Device> devices = new ArrayList<>();
    private final AtomicLong bufferBytes = new AtomicLong();
    private final SharedMemory svm = new SharedMemory(this);

    Platform(Computer computer) {
        memory = computer.memory();
        Tracing.start(computer.monitor());
        Progress.useClock(computer.clock());
        for (Agent agent : computer.agents()) {
            devices.add(new Device(this, agent, computer.cacheDirectory()));
        }
    }

    AddressSpace memory() {
        return memory;
    }

    SharedMemory svm() {
        return svm;
    }

    List<Device> devices() {
        return devices;
    }

    /** Checks a {@code cl_platform_id}. There is one platform, so null can only mean this one. */
    void requireNamedBy(long handle) throws ClException {
        ClException.require(handle == 0 || handle == handle(), Status.INVALID_PLATFORM);
    }

    /** Allocates a buffer's memory, unless all buffers together would then exceed the limit. */
    Region allocateBuffer(long size, long limit) throws ClException {
        return allocate(size, Device.ALIGNMENT, limit);
    }

    /** For a guest the region has its pages to itself, so that it can be opened without opening another. */
    Region allocate(long size, long alignment, long limit) throws ClException {
        try {
            if (bufferBytes.addAndGet(size) <= limit) {
                Region region = memory.allocate(
                        size, Host.guest() == null ? alignment : Math.max(alignment, PageRights.PAGE_BYTES));
                Tracing tracing = Tracing.current();
                if (tracing != null) {
                    tracing.monitor.allocated(region.base(), size, Monitor.Contents.SHARED);
                }
                return region;
            }
        } catch (OutOfGuestMemoryException _) {
            // The host machine has less than the device claims; the program hears the same either way.
        }
        bufferBytes.addAndGet(-size);
        throw new ClException(Status.MEM_OBJECT_ALLOCATION_FAILURE);
    }

    void freeBuffer(Region region) {
        close(region);
        memory.release(region);
        bufferBytes.addAndGet(-region.size());
    }

    /** For memory that the host has pointers to, which it may go on using by mistake. */
    void freeWarily(Region region) {
        close(region);
        memory.quarantine(region);
        bufferBytes.addAndGet(-region.size());
    }

    /** Lets the host use a copy of some bytes while a callback runs. */
    void lend(byte[] bytes, LongConsumer callback) {
        Region copy;
        try {
            copy = memory.allocate(bytes.length + 1L, PageRights.PAGE_BYTES);
        } catch (OutOfGuestMemoryException e) {
            Host.complain("cannot call the program back: " + e.getMessage());
            return;
        }
        Host.putOwnBytes(copy.base(), bytes);
        Host.setRights(copy, true);
        callback.accept(copy.base());
        Host.setRights(copy, false);
        memory.release(copy);
    }

    private static void close(Region region) {
        Host.setRights(region, false);
        Tracing tracing = Tracing.current();
        if (tracing != null) {
            tracing.monitor.released(region.base(), region.size());
        }
    }

    @Override
    void dispose() {
        throw new IllegalStateException("no call releases the platform");
    }
}
