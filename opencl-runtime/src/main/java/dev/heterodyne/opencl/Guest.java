package dev.heterodyne.opencl;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.hsa.CpuCode;
import dev.heterodyne.hsa.CpuMonitor;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.PageRights;
import dev.heterodyne.memory.Region;
import java.util.concurrent.atomic.AtomicLong;

/** A host program that runs on an emulated CPU. Its pointers are not trusted, and it sees only what is opened to it. */
final class Guest {
    final Machine machine;
    final CpuCode code;

    /** Each is a function and its four words. */
    final Errands<long[]> callbacks = new Errands<>();

    final Errands<byte[]> output = new Errands<>();

    /** A callback that the thread's current call has made, and which the library runs as soon as that returns. */
    static final ThreadLocal<long[]> DUE_CALLBACK = new ThreadLocal<>();

    /** A rectangular command would otherwise complain of each of its rows. */
    private final AtomicLong complaintsLeft = new AtomicLong(10);

    Guest(Machine machine, CpuCode code) {
        this.machine = machine;
        this.code = code;
    }

    /** Throws {@link BadPointer} unless the program could make this access. */
    void require(long address, long bytes, boolean write) {
        long allowed = machine.rights.extent(address, bytes, write ? PageRights.WRITE : PageRights.READ);
        if (allowed != bytes) {
            throw new BadPointer(address + allowed, write);
        }
        if (write && bytes != 0) {
            machine.wrote(address, address + bytes);
            CpuMonitor cpu = Tracing.currentCpu();
            if (cpu != null) {
                cpu.initialized(address, bytes);
            }
        }
    }

    /** Both ranges were good when the command was enqueued, but the program may have given one up since. */
    void move(long to, long from, long bytes) {
        if (mayFill(to, bytes) && isStill(from, bytes, PageRights.READ)) {
            UNSAFE.copyMemory(from, to, bytes);
        }
    }

    boolean mayFill(long address, long bytes) {
        return isStill(address, bytes, PageRights.WRITE);
    }

    private boolean isStill(long address, long bytes, int right) {
        if (AddressSpace.isReserved(address) || machine.rights.extent(address, bytes, right) == bytes) {
            return true;
        }
        if (complaintsLeft.getAndDecrement() > 0) {
            Host.complain("a command has left out " + bytes + " bytes at 0x" + Long.toHexString(address)
                    + ", which are not " + (right == PageRights.WRITE ? "writable" : "readable")
                    + " memory of the program");
        }
        return false;
    }

    /** The region starts a page, and has its last page to itself. */
    void setRights(Region region, int rights) {
        machine.map(region.base(), PageRights.pageOf(region.end() + PageRights.PAGE_BYTES - 1), rights);
    }

    void invoke(long... functionAndWords) {
        if (Callbacks.isCurrentThread()) {
            callbacks.handOver(functionAndWords);
        } else {
            DUE_CALLBACK.set(functionAndWords);
        }
    }
}
