package dev.heterodyne.hsa.api;

import dev.heterodyne.hsa.Handles;
import dev.heterodyne.memory.Region;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Regions and allocation. Every agent sees all of the host's memory, so nothing has to be registered or assigned. */
final class MemoryCalls {
    static final int ALIGNMENT = 256;

    /** Small, so that an access just past what was asked for is caught. */
    private static final int GRANULE = 4;

    private final Session session;
    private final Set<Long> allocations = ConcurrentHashMap.newKeySet();

    MemoryCalls(Session session) {
        this.session = session;
    }

    static Device.Pool region(Words in) throws Failure {
        return in.object(Device.Pool.class, Status.INVALID_REGION);
    }

    static Value regionInfo(Device.Pool pool, int attribute) throws Failure {
        boolean allocates = pool.segment() == Device.Pool.GLOBAL;
        return switch (attribute) {
            case 0 -> Value.u32(pool.segment()); // SEGMENT
            case 1 -> Value.u32(pool.flags()); // GLOBAL_FLAGS
            case 2 -> Value.u64(pool.bytes()); // SIZE
            case 4 -> Value.u64(pool.mostAtOnce()); // ALLOC_MAX_SIZE
            case 5 -> Value.bool(allocates); // RUNTIME_ALLOC_ALLOWED
            case 6 -> Value.u64(allocates ? GRANULE : 0); // RUNTIME_ALLOC_GRANULE
            case 7 -> Value.u64(pool.mostAtOnce() > 0 ? ALIGNMENT : 0); // RUNTIME_ALLOC_ALIGNMENT
            case 8 -> Value.u32(0); // ALLOC_MAX_PRIVATE_WORKGROUP_SIZE
            default -> throw Status.INVALID_ARGUMENT.because(null);
        };
    }

    void allocate(Words in) throws Failure {
        long handle = in.word();
        long size = in.pointer();
        long result = in.pointer();
        Device.Pool pool = Status.INVALID_REGION.unlessPresent(Handles.find(handle, Device.Pool.class));
        Status.INVALID_ALLOCATION.unless(pool.segment() == Device.Pool.GLOBAL && size > 0 && size <= pool.mostAtOnce());
        Region region = Status.OUT_OF_RESOURCES.unlessPresent(
                session.host.allocate((size + GRANULE - 1) & -GRANULE, ALIGNMENT, pool.bytes()));
        session.hold(region.base(), () -> session.host.free(region));
        allocations.add(region.base());
        in.put(result, region.base());
    }

    void free(Words in) throws Failure {
        long address = in.word();
        Status.INVALID_ARGUMENT.unless(address == 0 || (allocations.remove(address) && session.drop(address)));
    }

    void copy(Words in) throws Failure {
        long to = in.pointer();
        long from = in.pointer();
        long size = in.word();
        Status.INVALID_ARGUMENT.unless(size >= 0);
        session.host.move(session.host.checked(to, size, true), session.host.checked(from, size, false), size);
    }

    static void assign(Words in) throws Failure {
        in.pointer();
        in.agent();
        permission(in);
    }

    /** An {@code hsa_access_permission_t}. */
    static void permission(Words in) throws Failure {
        Status.INVALID_ARGUMENT.unless(in.choice(4) != 0);
    }
}
