package dev.heterodyne.opencl;

import dev.heterodyne.hsa.Agent;
import dev.heterodyne.hsa.Computer;
import dev.heterodyne.hsa.Monitor;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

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

    Region allocate(long size, long alignment, long limit) throws ClException {
        try {
            if (bufferBytes.addAndGet(size) <= limit) {
                Region region = memory.allocate(size, alignment);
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
        traceRelease(region);
        memory.release(region);
        bufferBytes.addAndGet(-region.size());
    }

    /** For memory that the host has pointers to, which it may go on using by mistake. */
    void freeWarily(Region region) {
        traceRelease(region);
        memory.quarantine(region);
        bufferBytes.addAndGet(-region.size());
    }

    private static void traceRelease(Region region) {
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
