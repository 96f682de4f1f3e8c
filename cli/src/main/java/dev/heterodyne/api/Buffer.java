package dev.heterodyne.api;

import dev.heterodyne.hsa.Monitor;
import dev.heterodyne.memory.Region;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Global memory that the host and kernels share. It lives until it or its emulator is closed. */
public final class Buffer implements AutoCloseable {
    private final Device device;
    private final Region region;
    private final Arena lifetime = Arena.ofShared();
    private final MemorySegment memory;
    private boolean readable = true;
    private boolean writable = true;

    Buffer(Device device, Region region) {
        this.device = device;
        this.region = region;
        memory = region.segment().reinterpret(lifetime, null);
    }

    /** The bytes that kernels see, not a copy. Using them after {@link #close} throws. */
    public MemorySegment memory() {
        return memory;
    }

    @Override
    public void close() {
        if (device.disown(this)) {
            lifetime.close();
            device.free(region);
        }
    }

    /** Says what a launch file's header does, which only {@code check} acts on. */
    void restrict(boolean mayRead, boolean mayWrite, boolean initialized) {
        readable = mayRead;
        writable = mayWrite;
        Monitor monitor = device.monitor();
        if (monitor != null) {
            monitor.allocated(
                    region.base(),
                    region.size(),
                    initialized ? Monitor.Contents.INITIALIZED : Monitor.Contents.UNINITIALIZED);
        }
    }

    Monitor.View viewAt(int kernargOffset) {
        return new Monitor.View(kernargOffset, region.base(), region.size(), readable, writable);
    }

    long addressOn(Device user) {
        if (!user.owns(this)) {
            throw new EmulatorException("the buffer is closed, or belongs to another emulator");
        }
        return region.base();
    }
}
