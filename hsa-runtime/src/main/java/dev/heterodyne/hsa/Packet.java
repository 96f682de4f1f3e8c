package dev.heterodyne.hsa;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.heterodyne.memory.HostAccess;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.List;

/** One slot of an AQL ring, with the layouts that {@code hsa.h} gives its packets. */
final class Packet {
    static final int BYTES = 64;
    static final int DEPENDENCIES = 5;

    static final int INVALID = 1;
    static final int KERNEL_DISPATCH = 2;
    static final int BARRIER_AND = 3;
    static final int BARRIER_OR = 5;

    private static final int TYPE_MASK = 0xff;
    private static final int BARRIER_BIT = 1 << 8;
    private static final int SYSTEM_SCOPE_FENCES = 2 << 9 | 2 << 11;
    private static final int DIMENSIONS_MASK = 3;

    /** Our own use of two bits of the setup field that HSA reserves. At zero the agent has the full profile's reach. */
    private static final int HOST_ACCESS_SHIFT = 14;

    private static final HostAccess[] HOST_ACCESSES = {
        HostAccess.FULL, HostAccess.INDIRECT, HostAccess.NONE, HostAccess.INHERITED
    };

    private static final long HEADER_AT = 0;
    private static final long SETUP_AT = 2;
    private static final long GROUP_SIZE_AT = 4;
    private static final long GRID_SIZE_AT = 12;
    private static final long PRIVATE_BYTES_AT = 24;
    private static final long GROUP_BYTES_AT = 28;
    private static final long KERNEL_OBJECT_AT = 32;
    private static final long KERNARG_AT = 40;
    private static final long DEPENDENCIES_AT = 8;
    private static final long COMPLETION_AT = 56;

    private final MemorySegment bytes;

    Packet(MemorySegment bytes) {
        this.bytes = bytes;
    }

    /** Once this is other than {@link #INVALID}, the rest of the packet may be read. */
    int type() {
        int header = bytes.get(JAVA_SHORT, HEADER_AT);
        VarHandle.acquireFence();
        return header & TYPE_MASK;
    }

    /** Hands the packet to the processor. The body must be complete. */
    void publish(int type, Signal completion) {
        bytes.set(JAVA_LONG, COMPLETION_AT, completion.handle());
        releaseHeader(type | BARRIER_BIT | SYSTEM_SCOPE_FENCES);
    }

    /** Hands the slot back to the producers, with its reserved fields zero for the next packet. */
    void invalidate() {
        bytes.asSlice(SETUP_AT).fill((byte) 0);
        releaseHeader(INVALID);
    }

    private void releaseHeader(int header) {
        VarHandle.releaseFence();
        bytes.set(JAVA_SHORT, HEADER_AT, (short) header);
    }

    long completion() {
        return bytes.get(JAVA_LONG, COMPLETION_AT);
    }

    void writeDispatch(KernelDispatch dispatch) {
        int hostAccess = switch (dispatch.hostAccess()) {
            case FULL -> 0;
            case INDIRECT -> 1;
            case NONE -> 2;
            case INHERITED -> 3;
        };
        bytes.set(JAVA_SHORT, SETUP_AT, (short) (dispatch.dimensions() | hostAccess << HOST_ACCESS_SHIFT));
        bytes.set(JAVA_SHORT, GROUP_SIZE_AT, (short) dispatch.groupX());
        bytes.set(JAVA_SHORT, GROUP_SIZE_AT + 2, (short) dispatch.groupY());
        bytes.set(JAVA_SHORT, GROUP_SIZE_AT + 4, (short) dispatch.groupZ());
        bytes.set(JAVA_INT, GRID_SIZE_AT, dispatch.gridX());
        bytes.set(JAVA_INT, GRID_SIZE_AT + 4, dispatch.gridY());
        bytes.set(JAVA_INT, GRID_SIZE_AT + 8, dispatch.gridZ());
        bytes.set(JAVA_INT, PRIVATE_BYTES_AT, dispatch.privateBytes());
        bytes.set(JAVA_INT, GROUP_BYTES_AT, dispatch.groupBytes());
        bytes.set(JAVA_LONG, KERNEL_OBJECT_AT, dispatch.kernelObject());
        bytes.set(JAVA_LONG, KERNARG_AT, dispatch.kernargAddress());
    }

    KernelDispatch readDispatch() {
        return new KernelDispatch(
                bytes.get(JAVA_SHORT, SETUP_AT) & DIMENSIONS_MASK,
                Short.toUnsignedInt(bytes.get(JAVA_SHORT, GROUP_SIZE_AT)),
                Short.toUnsignedInt(bytes.get(JAVA_SHORT, GROUP_SIZE_AT + 2)),
                Short.toUnsignedInt(bytes.get(JAVA_SHORT, GROUP_SIZE_AT + 4)),
                bytes.get(JAVA_INT, GRID_SIZE_AT),
                bytes.get(JAVA_INT, GRID_SIZE_AT + 4),
                bytes.get(JAVA_INT, GRID_SIZE_AT + 8),
                bytes.get(JAVA_INT, PRIVATE_BYTES_AT),
                bytes.get(JAVA_INT, GROUP_BYTES_AT),
                bytes.get(JAVA_LONG, KERNEL_OBJECT_AT),
                bytes.get(JAVA_LONG, KERNARG_AT),
                HOST_ACCESSES[Short.toUnsignedInt(bytes.get(JAVA_SHORT, SETUP_AT)) >> HOST_ACCESS_SHIFT]);
    }

    void writeDependencies(List<Signal> signals) {
        for (int i = 0; i < signals.size(); i++) {
            bytes.set(JAVA_LONG, dependencyAt(i), signals.get(i).handle());
        }
    }

    long[] readDependencies() {
        long[] handles = new long[DEPENDENCIES];
        for (int i = 0; i < handles.length; i++) {
            handles[i] = bytes.get(JAVA_LONG, dependencyAt(i));
        }
        return handles;
    }

    private static long dependencyAt(int index) {
        return DEPENDENCIES_AT + (long) index * Long.BYTES;
    }
}
