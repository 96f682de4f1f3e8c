package dev.heterodyne.memory;

import org.jspecify.annotations.Nullable;

/** What one launch may touch: the regions of an address space and, if it has leave, the host's plain memory. */
public final class MemoryView {
    /** Those of the last launch to start that inherits none, and so no older than any running parent's. */
    private static volatile @Nullable HostMappings latest;

    private final AddressSpace space;
    private final HostAccess access;
    private final @Nullable HostMappings host;

    public MemoryView(AddressSpace space, HostAccess access) {
        this.space = space;
        this.access = access;
        host = access == HostAccess.NONE ? null : mappingsFor(access);
    }

    private static HostMappings mappingsFor(HostAccess access) {
        HostMappings mappings = latest;
        if (mappings == null || access != HostAccess.INHERITED) {
            mappings = new HostMappings();
            latest = mappings;
        }
        return mappings;
    }

    /** The region that holds an address. */
    public @Nullable Region find(long address) {
        Region region = space.find(address);
        return region != null || host == null ? region : host.find(address);
    }

    /** The region that accesses through a pointer argument are held to. The pointer may be just past its end. */
    public @Nullable Region findPointee(long pointer) {
        Region region = holding(pointer);
        return region != null ? region : holding(pointer - 1);
    }

    private @Nullable Region holding(long address) {
        if (access == HostAccess.INHERITED) {
            return find(address);
        }
        // The host's memory comes first, since a buffer may have adopted a part of the array that is meant.
        Region plain = host != null && access == HostAccess.FULL ? host.find(address) : null;
        return plain != null ? plain : space.find(address);
    }

    /** Says where an address is that no region holds, in words that follow "is". */
    public String describe(long address) {
        if (space.wasReleased(address)) {
            return "in an allocation that has been freed";
        }
        boolean withheld = host == null && new HostMappings().find(address) != null;
        return "outside every allocation" + (withheld ? ", in host memory that is not shared with this kernel" : "");
    }
}
