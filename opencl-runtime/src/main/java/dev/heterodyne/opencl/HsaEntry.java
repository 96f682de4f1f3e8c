package dev.heterodyne.opencl;

import dev.heterodyne.hsa.Computer;
import dev.heterodyne.hsa.api.HostProgram;
import dev.heterodyne.hsa.api.HsaRuntime;
import dev.heterodyne.memory.HostAccess;
import dev.heterodyne.memory.MemoryView;
import dev.heterodyne.memory.PageRights;
import dev.heterodyne.memory.Region;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Hands the calls of libhsa-runtime64.so to the HSA runtime, which shares the process's computer and host with OpenCL. */
final class HsaEntry implements HostProgram {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final Platform platform;
    private final HsaRuntime runtime;

    HsaEntry(Computer computer, Platform platform) {
        this.platform = platform;
        runtime = new HsaRuntime(computer, this);
    }

    /** Takes the address of a {@code struct call}. */
    void perform(long call, long slot) {
        HsaRuntime.Reply reply;
        try {
            reply = runtime.perform(slot, call + Arguments.FIRST_WORD * Long.BYTES);
        } catch (BadPointer e) {
            Host.complain("an HSA call: " + e.getMessage());
            reply = new HsaRuntime.Reply(HsaRuntime.BAD_POINTER, 0);
        } catch (RuntimeException | Error e) {
            Host.complainOfBug("an HSA call", e);
            reply = new HsaRuntime.Reply(HsaRuntime.BROKEN, 0);
        }
        UNSAFE.putLong(call + Arguments.STATUS * Long.BYTES, reply.status());
        UNSAFE.putLong(call + Arguments.RESULT * Long.BYTES, reply.result());
    }

    @Override
    public long checked(long address, long bytes, boolean write) {
        return Host.checked(address, bytes, write);
    }

    @Override
    public boolean isReadable(long address, long bytes) {
        var view = new MemoryView(platform.memory(), HostAccess.FULL);
        for (long at = address; at < address + bytes; ) {
            Region region = view.find(at);
            if (region == null) {
                return false;
            }
            at = region.end();
        }
        return true;
    }

    @Override
    public @Nullable Region allocate(long bytes, long alignment, long limit) {
        try {
            Region region = platform.allocate(bytes, alignment, limit);
            Host.setRights(region, true);
            return region;
        } catch (ClException _) {
            return null;
        }
    }

    @Override
    public int sharingAlignment() {
        return Host.guest() == null ? 1 : PageRights.PAGE_BYTES;
    }

    @Override
    public void share(Region region, boolean open) {
        Host.setRights(region, open);
    }

    @Override
    public void free(Region region) {
        platform.freeWarily(region);
    }

    @Override
    public void move(long to, long from, long bytes) {
        Host.move(to, from, bytes);
    }

    @Override
    public void callBack(long function, long first, long second, long third) {
        Callbacks.post(() -> Host.invoke(function, first, second, third, 0));
    }

    @Override
    public void complain(String message) {
        Host.complain(message);
    }
}
