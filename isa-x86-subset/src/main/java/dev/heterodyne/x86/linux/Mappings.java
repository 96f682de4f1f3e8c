package dev.heterodyne.x86.linux;

import static dev.heterodyne.memory.PageRights.PAGE_BYTES;

import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.memory.PageRights;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The guest's address space. Thread-safe; hold its lock to make several steps one. */
final class Mappings {
    // The two ranges that the launcher has reserved. The low one is for programs with fixed addresses.
    static final long LOW_START = 0x1_0000;
    static final long LOW_END = 0x8000_0000L;
    static final long HIGH_START = 0x1000_0000_0000L;
    static final long HIGH_END = 0x5000_0000_0000L;

    /** The stack has the top, and a wide gap below it. */
    static final long LARGEST_STACK = 1L << 30;

    private static final long PLACED_BELOW = HIGH_END - 2 * LARGEST_STACK;

    /** Half of Linux's usual limit, so that the JVM always has some left. */
    private static final int MOST_MAPPINGS = 32_765;

    private final Machine machine;
    private final Limits limits;
    private final List<Extension> extensions;
    private final TreeMap<Long, Mapping> byStart = new TreeMap<>();
    private long mappedBytes;
    private long searchFrom = PLACED_BELOW;

    long breakStart;
    long breakEnd;

    Mappings(Machine machine, Limits limits, List<Extension> extensions) {
        this.machine = machine;
        this.limits = limits;
        this.extensions = extensions;
    }

    static long roundUp(long address) {
        return PageRights.pageOf(address + PAGE_BYTES - 1);
    }

    static boolean isReserved(long start, long end) {
        return start < end && ((start >= LOW_START && end <= LOW_END) || (start >= HIGH_START && end <= HIGH_END));
    }

    synchronized List<Mapping> all() {
        return new ArrayList<>(byStart.values());
    }

    synchronized @Nullable Mapping at(long address) {
        Map.Entry<Long, Mapping> below = byStart.floorEntry(address);
        return below != null && address < below.getValue().end() ? below.getValue() : null;
    }

    synchronized boolean isFree(long start, long end) {
        Map.Entry<Long, Mapping> last = byStart.lowerEntry(end);
        return isReserved(start, end) && (last == null || last.getValue().end() <= start);
    }

    /** What is mapped in a range, cut to it. */
    synchronized List<Mapping> within(long start, long end) {
        List<Mapping> parts = new ArrayList<>();
        Mapping first = at(start);
        for (Mapping each :
                byStart.subMap(first == null ? start : first.start(), end).values()) {
            parts.add(each.between(Math.max(start, each.start()), Math.min(end, each.end())));
        }
        return parts;
    }

    /** The same for a range that must have no hole. */
    synchronized List<Mapping> covering(long start, long end) {
        Errno.require(isReserved(start, end), Errno.ENOMEM);
        List<Mapping> parts = within(start, end);
        long length = 0;
        for (Mapping part : parts) {
            length += part.length();
        }
        Errno.require(length == end - start, Errno.ENOMEM);
        return parts;
    }

    /** The start of a free range, from the top down as Linux does it. */
    synchronized long findRoom(long length, boolean low) {
        if (low) {
            return Errno.check(search(LOW_START, LOW_END, length));
        }
        long start = search(HIGH_START, searchFrom, length);
        searchFrom = start >= 0 ? start : Errno.check(search(HIGH_START, PLACED_BELOW, length));
        return searchFrom;
    }

    private long search(long bottom, long top, long length) {
        long end = top;
        for (Mapping below : byStart.headMap(top, false).descendingMap().values()) {
            if (end - below.end() >= length) {
                break;
            }
            end = below.start();
        }
        return length > 0 && end - bottom >= length ? end - length : -Errno.ENOMEM;
    }

    /** Replaces whatever is there. */
    synchronized void map(Mapping wanted, boolean reserved) {
        requireRoom(wanted);
        announce(wanted.start(), wanted.end());
        Mapping mapping = wanted;
        long result = HostPages.map(mapping, reserved);
        if (Errno.isError(result)
                && wanted.sharing() == Mapping.Sharing.SHARED
                && (wanted.protection() & PageRights.WRITE) == 0) {
            mapping = new Mapping(
                    wanted.start(),
                    wanted.end(),
                    wanted.protection(),
                    wanted.file(),
                    wanted.offset(),
                    Mapping.Sharing.READ_ONLY);
            result = HostPages.map(mapping, false);
        }
        Errno.check(result);
        if (mapping.sharing() == Mapping.Sharing.SHARED) {
            // Another process may write it.
            machine.shareMemory();
        }
        record(mapping);
        grant(mapping, false);
    }

    private void requireRoom(Mapping mapping) {
        Errno.require(isReserved(mapping.start(), mapping.end()) && byStart.size() < MOST_MAPPINGS, Errno.ENOMEM);
        long added = isFree(mapping.start(), mapping.end()) ? mapping.length() : 0;
        Errno.require(mappedBytes + added <= limits.atMost(Limits.ADDRESSES, Long.MAX_VALUE), Errno.ENOMEM);
    }

    /** Extends the first stack to its limit, which has been raised. */
    synchronized void growStack() {
        long bottom = PageRights.pageOf(HIGH_END - limits.atMost(Limits.STACK, LARGEST_STACK));
        Map.Entry<Long, Mapping> lowest = byStart.ceilingEntry(PLACED_BELOW);
        if (lowest != null && bottom < lowest.getKey()) {
            map(Mapping.anonymous(bottom, lowest.getKey(), lowest.getValue().protection()), false);
        }
    }

    /** Moves a part of one mapping, and perhaps extends it. */
    synchronized void move(Mapping from, long start, long end) {
        Mapping to = from.movedTo(start, end);
        requireRoom(to);
        announce(start, end);
        HostPages.transfer(from, to);
        record(to);
        grant(to, false);
        unmap(from.start(), from.end());
    }

    synchronized void unmap(long start, long end) {
        for (Mapping part : start < end ? within(start, end) : List.<Mapping>of()) {
            announce(part.start(), part.end());
            machine.map(part.start(), part.end(), PageRights.NONE);
            HostPages.clear(part.start(), part.end());
            forget(part.start(), part.end());
            searchFrom = Math.max(searchFrom, Math.min(part.end(), PLACED_BELOW));
        }
    }

    synchronized void protect(long start, long end, int protection) {
        Errno.require(byStart.size() < MOST_MAPPINGS, Errno.ENOMEM);
        for (Mapping part : covering(start, end)) {
            Errno.require(
                    part.sharing() != Mapping.Sharing.READ_ONLY || (protection & PageRights.WRITE) == 0, Errno.EACCES);
            record(part.with(protection));
            grant(part.with(protection), true);
        }
    }

    /** Pages beyond the end of a file get no rights, so that touching them is a precise fault. */
    private void grant(Mapping mapping, boolean keepsContents) {
        long backed = mapping.backedEnd();
        if (backed > mapping.start() && keepsContents) {
            machine.protect(mapping.start(), backed, mapping.protection());
        } else if (backed > mapping.start()) {
            machine.map(mapping.start(), backed, mapping.protection());
        }
        if (backed < mapping.end()) {
            machine.map(backed, mapping.end(), PageRights.NONE);
        }
    }

    /** Whether a refused access is one that its mapping's protection allows. */
    synchronized boolean allows(long address, int right) {
        Mapping mapping = at(address);
        return mapping != null && (right == PageRights.READ ? mapping.protection() : mapping.protection() & right) != 0;
    }

    /** Whether a refused access may be tried again, because its file has grown since it was mapped. */
    synchronized boolean mend(long address, int right) {
        Mapping mapping = at(address);
        if (mapping == null || !allows(address, right) || address >= mapping.backedEnd()) {
            return false;
        }
        grant(mapping, true);
        return true;
    }

    private void announce(long start, long end) {
        if (!isFree(start, end)) {
            for (Extension extension : extensions) {
                extension.unmapping(start, end);
            }
        }
    }

    private void record(Mapping mapping) {
        // The file may be held only by what is being replaced.
        HostFile held = mapping.file() == null ? null : mapping.file().hold();
        forget(mapping.start(), mapping.end());
        Mapping before = at(mapping.start() - 1);
        Mapping after = at(mapping.end());
        long start =
                before != null && before.continuesWith(mapping) ? remove(before).start() : mapping.start();
        long end = after != null && mapping.continuesWith(after) ? remove(after).end() : mapping.end();
        add(mapping.between(start, end));
        if (held != null) {
            held.release();
        }
    }

    private void forget(long start, long end) {
        split(start);
        split(end);
        for (Mapping mapping : new ArrayList<>(byStart.subMap(start, end).values())) {
            remove(mapping);
        }
    }

    private void split(long address) {
        Mapping whole = at(address);
        if (whole != null && whole.start() < address) {
            add(whole.between(address, whole.end()));
            remove(whole);
            add(whole.between(whole.start(), address));
        }
    }

    private void add(Mapping mapping) {
        byStart.put(mapping.start(), mapping);
        mappedBytes += mapping.length();
        if (mapping.file() != null) {
            mapping.file().hold();
        }
    }

    private Mapping remove(Mapping mapping) {
        byStart.remove(mapping.start());
        mappedBytes -= mapping.length();
        if (mapping.file() != null) {
            mapping.file().release();
        }
        return mapping;
    }
}
