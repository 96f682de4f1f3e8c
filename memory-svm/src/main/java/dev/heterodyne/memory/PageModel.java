package dev.heterodyne.memory;

import java.lang.ref.WeakReference;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** A model of one agent's page table, to which a fault adds each page as it is first touched. Thread-safe. */
public final class PageModel {
    /** A region that is freed may be followed by an equal one, so the very object is compared. */
    private record Mapped(WeakReference<Region> region, BitSet pages) {}

    private final int pageShift;

    private final Map<Region, Mapped> mapped = new WeakHashMap<>();

    /** The size of a page is rounded down to a power of two. */
    public PageModel(int pageBytes) {
        pageShift = Integer.numberOfTrailingZeros(Integer.highestOneBit(pageBytes));
    }

    public int pageBytes() {
        return 1 << pageShift;
    }

    /** Touches the page at an offset in a region, and returns whether that was its first touch. */
    public synchronized boolean faults(Region region, long offset) {
        BitSet pages = pagesOf(region);
        int page = (int) (offset >> pageShift);
        boolean first = !pages.get(page);
        pages.set(page);
        return first;
    }

    private synchronized int map(Region region, BitSet touched) {
        BitSet pages = pagesOf(region);
        int before = pages.cardinality();
        pages.or(touched);
        return pages.cardinality() - before;
    }

    @SuppressWarnings("ReferenceEquality")
    private BitSet pagesOf(Region region) {
        Mapped known = mapped.get(region);
        if (known == null || known.region().get() != region) {
            known = new Mapped(new WeakReference<>(region), new BitSet());
            mapped.remove(region);
            mapped.put(region, known);
        }
        return known.pages();
    }

    /**
     * One launch's view. Its TLB starts empty. Regions get addresses of the model's own, in the order in which they are
     * first touched, so that nothing depends on where the host has put them.
     */
    public final class View {
        private final Cache tlb;
        private final Map<Region, Placement> placements = new LinkedHashMap<>();
        private long nextPage;

        public View(int tlbEntries) {
            tlb = new Cache(tlbEntries);
        }

        public Placement place(Region region) {
            Placement placement = placements.get(region);
            if (placement == null) {
                placement = new Placement(region, nextPage << pageShift);
                nextPage += (region.size() >> pageShift) + 1;
                placements.put(region, placement);
            }
            return placement;
        }

        /** Whether a modelled address misses the TLB, and so costs a walk of the table. */
        public boolean walks(long address) {
            return tlb.use(address >> pageShift, false) == Cache.Outcome.MISS;
        }

        /**
         * Ends the view, and gives the faults by whoever first touched each region.
         *
         * @param sampled whether only some accesses were seen; then all pages between those count as touched
         */
        public Map<Object, Long> faults(boolean sampled) {
            Map<Object, Long> faults = new LinkedHashMap<>();
            for (Placement each : placements.values()) {
                if (each.firstUser != null) {
                    if (sampled) {
                        each.touched.set(each.touched.nextSetBit(0), each.touched.length());
                    }
                    faults.merge(each.firstUser, (long) map(each.region, each.touched), Long::sum);
                }
            }
            return faults;
        }
    }

    /** A region's place in a view. */
    public final class Placement {
        public final Region region;
        private final long base;
        private final BitSet touched = new BitSet();
        private @Nullable Object firstUser;

        private Placement(Region region, long base) {
            this.region = region;
            this.base = base;
        }

        /** The modelled address for one in the region. */
        public long modelled(long address) {
            return base + address - region.base();
        }

        public void touch(long modelled, Object user) {
            touched.set((int) ((modelled - base) >> pageShift));
            firstUser = firstUser == null ? user : firstUser;
        }
    }
}
