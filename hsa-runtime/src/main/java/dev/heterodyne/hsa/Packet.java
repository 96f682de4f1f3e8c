package dev.heterodyne.hsa;

import dev.heterodyne.memory.HostAccess;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** One slot of an AQL ring, with the layouts that {@code hsa.h} gives its packets. */
final class Packet {
    static final int BYTES = 64;
    static final int DEPENDENCIES = 5;

    static final int VENDOR_SPECIFIC = 0;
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

    /** A segment's accessors are slow until C2 has inlined them, and kernels enqueue thousands of packets before that. */
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** Keeps the memory alive. */
    private final MemorySegment bytes;

    private final long address;

    Packet(MemorySegment bytes) {
        this.bytes = bytes;
        address = bytes.address();
    }

    /** Once this is other than {@link #INVALID}, the rest of the packet may be read. */
    int type() {
        int header = UNSAFE.getShort(address + HEADER_AT);
        VarHandle.acquireFence();
        return header & TYPE_MASK;
    }

    /** Hands the packet to the processor. The body must be complete. */
    void publish(int type, Signal completion) {
        UNSAFE.putLong(address + COMPLETION_AT, completion.handle());
        releaseHeader(type | BARRIER_BIT | SYSTEM_SCOPE_FENCES);
    }

    /** Hands the slot back to the producers, with its reserved fields zero for the next packet. */
    void invalidate() {
        UNSAFE.putShort(address + SETUP_AT, (short) 0);
        for (long at = GROUP_SIZE_AT; at < bytes.byteSize(); at += Integer.BYTES) {
            UNSAFE.putInt(address + at, 0);
        }
        releaseHeader(INVALID);
    }

    /** The same, for a producer that writes every field. */
    void release() {
        releaseHeader(INVALID);
    }

    private void releaseHeader(int header) {
        VarHandle.releaseFence();
        UNSAFE.putShort(address + HEADER_AT, (short) header);
    }

    long completion() {
        return UNSAFE.getLong(address + COMPLETION_AT);
    }

    void writeDispatch(KernelDispatch dispatch) {
        int hostAccess = switch (dispatch.hostAccess()) {
            case FULL -> 0;
            case INDIRECT -> 1;
            case NONE -> 2;
            case INHERITED -> 3;
        };
        UNSAFE.putShort(address + SETUP_AT, (short) (dispatch.dimensions() | hostAccess << HOST_ACCESS_SHIFT));
        UNSAFE.putShort(address + GROUP_SIZE_AT, (short) dispatch.groupX());
        UNSAFE.putShort(address + GROUP_SIZE_AT + 2, (short) dispatch.groupY());
        UNSAFE.putShort(address + GROUP_SIZE_AT + 4, (short) dispatch.groupZ());
        UNSAFE.putInt(address + GRID_SIZE_AT, dispatch.gridX());
        UNSAFE.putInt(address + GRID_SIZE_AT + 4, dispatch.gridY());
        UNSAFE.putInt(address + GRID_SIZE_AT + 8, dispatch.gridZ());
        UNSAFE.putInt(address + PRIVATE_BYTES_AT, dispatch.privateBytes());
        UNSAFE.putInt(address + GROUP_BYTES_AT, dispatch.groupBytes());
        UNSAFE.putLong(address + KERNEL_OBJECT_AT, dispatch.kernelObject());
        UNSAFE.putLong(address + KERNARG_AT, dispatch.kernargAddress());
    }

    /** A program's own packet has the full profile's reach, and often zeros for the dimensions that it does not use. */
    KernelDispatch readUsersDispatch() {
        KernelDispatch given = readDispatch();
        boolean y = given.dimensions() > 1;
        boolean z = given.dimensions() > 2;
        return new KernelDispatch(
                given.dimensions(),
                given.groupX(),
                y ? given.groupY() : 1,
                z ? given.groupZ() : 1,
                given.gridX(),
                y ? given.gridY() : 1,
                z ? given.gridZ() : 1,
                given.privateBytes(),
                given.groupBytes(),
                given.kernelObject(),
                given.kernargAddress(),
                HostAccess.FULL);
    }

    KernelDispatch readDispatch() {
        return new KernelDispatch(
                UNSAFE.getShort(address + SETUP_AT) & DIMENSIONS_MASK,
                Short.toUnsignedInt(UNSAFE.getShort(address + GROUP_SIZE_AT)),
                Short.toUnsignedInt(UNSAFE.getShort(address + GROUP_SIZE_AT + 2)),
                Short.toUnsignedInt(UNSAFE.getShort(address + GROUP_SIZE_AT + 4)),
                UNSAFE.getInt(address + GRID_SIZE_AT),
                UNSAFE.getInt(address + GRID_SIZE_AT + 4),
                UNSAFE.getInt(address + GRID_SIZE_AT + 8),
                UNSAFE.getInt(address + PRIVATE_BYTES_AT),
                UNSAFE.getInt(address + GROUP_BYTES_AT),
                UNSAFE.getLong(address + KERNEL_OBJECT_AT),
                UNSAFE.getLong(address + KERNARG_AT),
                HOST_ACCESSES[Short.toUnsignedInt(UNSAFE.getShort(address + SETUP_AT)) >> HOST_ACCESS_SHIFT]);
    }

    void writeDependencies(List<Signal> signals) {
        for (int i = 0; i < signals.size(); i++) {
            UNSAFE.putLong(address + dependencyAt(i), signals.get(i).handle());
        }
    }

    long[] readDependencies() {
        long[] handles = new long[DEPENDENCIES];
        for (int i = 0; i < handles.length; i++) {
            handles[i] = UNSAFE.getLong(address + dependencyAt(i));
        }
        return handles;
    }

    private static long dependencyAt(int index) {
        return DEPENDENCIES_AT + (long) index * Long.BYTES;
    }
}
