package dev.heterodyne.memory;

import org.jspecify.annotations.Nullable;

/** A host program that runs on an emulated CPU. Its plain memory is its own pages, and no more of the process. */
public final class EmulatedHost {
    private static volatile @Nullable EmulatedHost current;

    private final PageRights rights;

    private EmulatedHost(PageRights rights) {
        this.rights = rights;
    }

    /** Holds for the rest of the process's life, and must come before any allocation. */
    public static void declare(PageRights rights) {
        current = new EmulatedHost(rights);
    }

    /** Null if the host is native. */
    static @Nullable EmulatedHost current() {
        return current;
    }

    @Nullable
    Region mappingAt(long address) {
        PageRights.Run run = rights.runAt(address);
        return run.rights() == PageRights.NONE
                ? null
                : new Region(run.start(), run.end() - run.start(), (run.rights() & PageRights.WRITE) != 0);
    }

    /** An adopted region, with no more rights than the program still has there. */
    @Nullable
    Region limit(Region adopted) {
        if (allows(adopted, PageRights.WRITE)) {
            return adopted;
        }
        return allows(adopted, PageRights.READ) ? new Region(adopted.base(), adopted.size(), false) : null;
    }

    private boolean allows(Region region, int right) {
        return rights.extent(region.base(), region.size(), right) == region.size();
    }
}
