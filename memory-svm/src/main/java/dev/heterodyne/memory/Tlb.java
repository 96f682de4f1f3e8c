package dev.heterodyne.memory;

import java.util.LinkedHashSet;
import java.util.function.Consumer;

/**
 * A model of a TLB that drops its oldest entry. A hit changes nothing in it, so translated code need only come here on
 * its slow path, as long as the owner closes the fast path to each page that is dropped.
 */
public final class Tlb<P> {
    private final int entries;
    private final Consumer<P> dropped;
    private final LinkedHashSet<P> pages = new LinkedHashSet<>();

    public Tlb(int entries, Consumer<P> dropped) {
        this.entries = entries;
        this.dropped = dropped;
    }

    public boolean holds(P page) {
        return pages.contains(page);
    }

    /** Whether a use of a page misses, and so costs a walk of the table. */
    public boolean walks(P page) {
        boolean missed = pages.add(page);
        if (pages.size() > entries) {
            dropped.accept(pages.removeFirst());
        }
        return missed;
    }

    public void clear() {
        pages.clear();
    }
}
