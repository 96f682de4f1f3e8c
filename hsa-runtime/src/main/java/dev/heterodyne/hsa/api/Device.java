package dev.heterodyne.hsa.api;

import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.Finalizer;
import dev.heterodyne.hsa.Handles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An agent as the program sees it, with its instruction set and its memory regions. */
final class Device {
    /** An agent's instruction set. */
    record Isa(Device device) {}

    /** The one size of wavefront that an instruction set has. */
    record Wavefront(int size) {}

    /** A region of memory. Its segment and flags have the numbers of {@code hsa.h}. */
    record Pool(int segment, int flags, long bytes, long mostAtOnce) {
        static final int GLOBAL = 0;
        static final int GROUP = 3;
        static final int KERNARG_AND_FINE_GRAINED = 3;
        static final int COARSE_GRAINED = 4;
    }

    final AgentInfo info;
    final @Nullable Finalizer finalizer;
    final long handle;
    final long isa;
    final long wavefront;
    final List<Long> regions = new ArrayList<>();

    Device(AgentInfo info, @Nullable Finalizer finalizer, long systemRegion) {
        this.info = info;
        this.finalizer = finalizer;
        handle = Handles.add(this);
        isa = Handles.add(new Isa(this));
        wavefront = Handles.add(new Wavefront(info.wavefrontSize()));
        regions.add(systemRegion);
        if (finalizer != null) {
            regions.add(Handles.add(
                    new Pool(Pool.GLOBAL, Pool.COARSE_GRAINED, info.globalMemoryBytes(), info.maxAllocationBytes())));
            regions.add(Handles.add(new Pool(Pool.GROUP, 0, info.groupMemoryBytes(), info.groupMemoryBytes())));
        }
    }

    /** The bits of {@code hsa_agent_feature_t}. The CPU's queues are for the program to serve. */
    int features() {
        return finalizer != null ? 1 : isHost() ? 2 : 0;
    }

    boolean isHost() {
        return info.id().equals(HsaRuntime.HOST);
    }

    String isaName() {
        return "Heterodyne:" + info.id();
    }
}
