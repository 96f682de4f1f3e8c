package dev.heterodyne.core.cpu;

import dev.heterodyne.core.jvm.Piece;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.memory.PageLimits;
import dev.heterodyne.memory.PageRights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Every entry, and which pages each translation rests on. Its lock also orders changes of rights. */
final class CodeCache {
    private static final int RECENT_BITS = 16;

    private final PageRights rights;
    private final Entry[] recent = new Entry[1 << RECENT_BITS];
    private final Map<Long, Entry> entries = new HashMap<>();

    /** By page, the translations that fetched from it, and those that access it without a check. */
    private final NavigableMap<Long, List<Translation>> fetchers = new TreeMap<>();

    private final NavigableMap<Long, List<Translation>> accessors = new TreeMap<>();

    private final Runnable leaveRegions;

    /** The making of an entry's block or region. */
    final class Translation implements InstructionSet.CodeSource {
        private final Entry entry;
        private final boolean isRegion;
        private final Set<Long> fetched = new HashSet<>();
        private final Set<Long> accessed = new HashSet<>();
        private long lastPage = -1;
        private boolean dropped;
        private @Nullable Object result;

        Translation(Entry entry, boolean isRegion) {
            this.entry = entry;
            this.isRegion = isRegion;
        }

        @Override
        public int byteAt(long address) {
            long page = PageRights.pageOf(address);
            if (page != lastPage) {
                fetchFrom(page, address);
                lastPage = page;
            }
            return Byte.toUnsignedInt(RawMemory.UNSAFE.getByte(address));
        }

        private void fetchFrom(long page, long address) {
            synchronized (CodeCache.this) {
                if ((rights.runAt(page).rights() & PageRights.EXECUTE) == 0) {
                    throw new PageFault(address, PageRights.EXECUTE);
                }
                if (!fetchers.containsKey(page)) {
                    // Regions that write the page without a check would change code unnoticed.
                    if (rights.writes.admits(page, 1)) {
                        CodeCache.this.drop(accessors.subMap(page, page + 1));
                    }
                    rights.guard(page, true);
                }
                note(fetchers, fetched, page);
            }
        }

        /** Whether an access is allowed for as long as this translation lasts. */
        boolean relyOn(PageLimits limits, long address, int bytes) {
            synchronized (CodeCache.this) {
                boolean admitted = limits.admits(address, bytes);
                if (admitted) {
                    note(accessors, accessed, PageRights.pageOf(address));
                    note(accessors, accessed, PageRights.pageOf(address + bytes - 1));
                }
                return admitted;
            }
        }

        private void note(Map<Long, List<Translation>> users, Set<Long> own, long page) {
            if (own.add(page)) {
                List<Translation> list = users.get(page);
                if (list == null) {
                    list = new ArrayList<>();
                    users.put(page, list);
                } else if (Integer.bitCount(list.size()) == 1) {
                    list.removeIf(other -> other.dropped);
                }
                list.add(this);
            }
        }

        void install(Steps steps) {
            synchronized (CodeCache.this) {
                result = steps;
                entry.steps = dropped ? entry.steps : steps;
            }
        }

        void install(Piece code) {
            synchronized (CodeCache.this) {
                result = code;
                entry.code = dropped ? entry.code : code;
            }
        }

        /** Returns whether a processor may be inside it. */
        private boolean drop() {
            boolean mayRun = isRegion && !dropped && result != null;
            dropped = true;
            if (result != null && result.equals(entry.code)) {
                entry.code = null;
            } else if (result != null && result.equals(entry.steps)) {
                entry.steps = null;
                entry.heat = 0;
            }
            result = null;
            return mayRun;
        }
    }

    CodeCache(PageRights rights, Runnable leaveRegions) {
        this.rights = rights;
        this.leaveRegions = leaveRegions;
        Arrays.fill(recent, new Entry(Steps.UNKNOWN));
    }

    Entry entryAt(long pc) {
        int index = (int) (pc ^ (pc >>> RECENT_BITS)) & ((1 << RECENT_BITS) - 1);
        Entry entry = recent[index];
        if (entry.pc != pc) {
            entry = findOrMake(pc);
            recent[index] = entry;
        }
        return entry;
    }

    private synchronized Entry findOrMake(long pc) {
        Entry entry = entries.get(pc);
        if (entry == null) {
            entry = new Entry(pc);
            entries.put(pc, entry);
        }
        return entry;
    }

    synchronized @Nullable Entry find(long pc) {
        return entries.get(pc);
    }

    /** Drops what was translated from the pages that some bytes touch, and returns whether there was any. */
    synchronized boolean dropCode(long start, long end) {
        Map<Long, List<Translation>> pages = fetchers.subMap(PageRights.pageOf(start), end);
        boolean any = !pages.isEmpty();
        for (long page : pages.keySet()) {
            rights.guard(page, false);
        }
        drop(pages);
        return any;
    }

    synchronized void setRights(long start, long end, int granted, boolean keepsContents) {
        rights.set(start, end, granted);
        if (!keepsContents || (granted & PageRights.EXECUTE) == 0) {
            dropCode(start, end);
        }
        if ((granted & PageRights.WRITE) == 0) {
            drop(accessors.subMap(start, end));
        }
    }

    private void drop(Map<Long, List<Translation>> pages) {
        boolean mayRun = false;
        for (List<Translation> users : pages.values()) {
            for (Translation translation : users) {
                mayRun |= translation.drop();
            }
        }
        pages.clear();
        if (mayRun) {
            leaveRegions.run();
        }
    }
}
