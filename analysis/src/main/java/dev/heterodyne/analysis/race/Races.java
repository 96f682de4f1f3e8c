package dev.heterodyne.analysis.race;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import dev.heterodyne.analysis.finding.Finding;
import dev.heterodyne.analysis.finding.Kind;
import dev.heterodyne.analysis.finding.Place;
import dev.heterodyne.analysis.finding.Tally;
import dev.heterodyne.analysis.shadow.Cells;

/**
 * Checks the accesses of one launch or host command against those before them.
 *
 * <p>A cell holds the last plain write, and two of the reads and atomic operations since. Groups run in turn, so two
 * are enough: one from another group, or else two from different work-items, conflict with whatever any would.
 */
public final class Races {
    static final int FIRST_SHARER = Long.BYTES;
    static final int SECOND_SHARER = 2 * Long.BYTES;

    /** Says what lies at an address, as in "offset 4 of local variable tile (64 bytes)". */
    public interface Namer {
        String describe(long address);
    }

    private final History history;
    private final Order order;
    private final Cells localCells = new Cells();

    public Races(History history, Order order) {
        this.history = history;
        this.order = order;
    }

    public PlainWords plainWords(boolean local) {
        return local
                ? new PlainWords(localCells, order.localHorizon)
                : new PlainWords(history.global, order.globalHorizon);
    }

    /** An asynchronous access is made as if by a work-item of its own. */
    public void access(Origin origin, boolean local, long address, long bytes, Namer namer, boolean asynchronous) {
        int item = Stamp.item(order.stamp);
        order.switchTo(asynchronous ? Stamp.COPIER : item);
        access(origin, local, address, bytes, namer);
        order.switchTo(item);
    }

    private void access(Origin origin, boolean local, long address, long bytes, Namer namer) {
        Cells cells = local ? localCells : history.global;
        long stamp = order.stamp | origin.bits;
        for (long at = address, end = address + bytes; at < end; ) {
            long cell = (at & (Integer.BYTES - 1)) == 0 && end - at >= Integer.BYTES ? cells.ofWord(at) : Cells.SPLIT;
            long rival = visit(cell == Cells.SPLIT ? cells.ofByte(at) : cell, stamp, local, origin);
            if (rival != 0) {
                report(origin, stamp, rival, local, at, namer);
            }
            at += cell == Cells.SPLIT ? 1 : Integer.BYTES;
        }
    }

    /** Notes who wrote a built-in function's own record, without checking it. */
    public void sign(long address) {
        long cell = history.global.ofWord(address & -Integer.BYTES);
        if (cell != Cells.SPLIT) {
            UNSAFE.putLong(cell, order.stamp | Stamp.WRITE);
        }
    }

    /** Returns an earlier access that races with this one, or zero. */
    private long visit(long cell, long stamp, boolean local, Origin origin) {
        long write = UNSAFE.getLong(cell);
        long first = UNSAFE.getLong(cell + FIRST_SHARER);
        long second = UNSAFE.getLong(cell + SECOND_SHARER);
        long rival = 0;
        if (write != 0 && isUnordered(write, local, origin)) {
            rival = write;
        } else if (((stamp | first | second) & Stamp.WRITE) != 0) {
            rival = races(first, stamp, local, origin) ? first : races(second, stamp, local, origin) ? second : 0;
        }
        if ((stamp & (Stamp.WRITE | Stamp.ATOMIC)) == Stamp.WRITE) {
            overwrite(cell, stamp);
        } else {
            UNSAFE.putLong(cell + (supersedes(stamp, first, local) ? FIRST_SHARER : SECOND_SHARER), stamp);
        }
        return rival;
    }

    static void overwrite(long cell, long stamp) {
        UNSAFE.putLong(cell, stamp);
        UNSAFE.putLong(cell + FIRST_SHARER, 0);
        UNSAFE.putLong(cell + SECOND_SHARER, 0);
    }

    /** A work-item's read does not stand for its own atomic write, which another's read would race with. */
    private boolean supersedes(long stamp, long earlier, boolean local) {
        if (earlier == 0) {
            return true;
        }
        boolean weaker = ((earlier ^ stamp) & (Stamp.WRITE | Stamp.ATOMIC)) != 0;
        return !(weaker && Stamp.time(earlier) == Stamp.time(stamp)) && order.plainlyFollows(earlier, local);
    }

    private boolean races(long earlier, long stamp, boolean local, Origin origin) {
        if (earlier == 0 || ((earlier | stamp) & Stamp.WRITE) == 0) {
            return false;
        }
        long both = earlier & stamp;
        boolean inScope = (both & Stamp.ATOMIC) != 0 && ((both & Stamp.WIDE) != 0 || order.isOfThisGroup(earlier));
        return !inScope && isUnordered(earlier, local, origin);
    }

    private boolean isUnordered(long earlier, boolean local, Origin origin) {
        return !order.plainlyFollows(earlier, local)
                && !isExchange(earlier, origin)
                && (!order.hasAcquired() || isUnacquired(earlier, local, origin));
    }

    /** The CPU's access to what a kernel uses atomically is taken to be atomic too. */
    private boolean isExchange(long earlier, Origin origin) {
        return switch (origin.party) {
            case CPU -> history.originOf(earlier).party == Origin.Party.ATOMIC_WITH_CPU;
            case ATOMIC_WITH_CPU -> history.originOf(earlier).party == Origin.Party.CPU;
            case OTHER -> false;
        };
    }

    /** A search that fails is a long one, so it is not repeated for a race that is already known. */
    private boolean isUnacquired(long earlier, boolean local, Origin origin) {
        return !origin.races.containsKey(Stamp.origin(earlier)) && !order.acquired(earlier, local);
    }

    private void report(Origin origin, long stamp, long rival, boolean local, long address, Namer namer) {
        Tally tally = origin.races.get(Stamp.origin(rival));
        if (tally != null) {
            tally.add();
            return;
        }
        String cause = (stamp & rival & Stamp.ATOMIC) != 0
                ? "the scope of one does not include the other"
                : order.remedyFor(rival, local);
        String message = Origin.verbOf(stamp) + " at " + namer.describe(address) + " races with an earlier "
                + Origin.verbOf(rival) + ": " + cause;
        Place other = history.originOf(rival).by(order.workItemOf(rival));
        Finding finding = new Finding(Kind.DATA_RACE, message, origin.by(order.workItemOf(stamp)), other);
        origin.races.put(Stamp.origin(rival), history.findings.add(finding));
    }

    public void close() {
        localCells.close();
    }
}
