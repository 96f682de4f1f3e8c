package dev.heterodyne.hsa.enqueue;

import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.HostAccess;
import dev.heterodyne.memory.MemoryView;
import dev.heterodyne.memory.Region;

/** The device events of one family: {@code Events} in enqueue.cl. Any number at all names a slot within the table. */
final class EventTable {
    static final int COMPLETE = 0;

    /** The status of a user event that is not set, and of one that also has to tell us when it is. */
    private static final int UNSET = 2;

    private static final int AWAITED = 3;

    /** In place of the address for the times, once they are known. */
    private static final long TIMES_KNOWN = 1;

    private static final int SLOTS = 2 * ChildScheduler.MAX_EVENTS;
    private static final int LIVE_AT = 0;
    private static final int TRIED_AT = 8;
    private static final int SLOTS_AT = 16;

    private static final int HANDLE_AT = 0;
    private static final int HOLDS_AT = 4;
    private static final int STATUS_AT = 12;
    private static final int SITE_AT = 16;
    private static final int NEXT_SET_AT = 20;
    private static final int CAPTURE_AT = 24;
    private static final int TIMES_AT = 32;
    private static final int SLOT_BYTES = 48;

    static final int BYTES = SLOTS_AT + SLOTS * SLOT_BYTES;

    private final AddressSpace memory;
    private final HostAccess hostAccess;
    private final long base;

    /** Empties the table of what the family before has left. */
    EventTable(AddressSpace memory, HostAccess hostAccess, long base) {
        this.hostAccess = hostAccess;
        this.memory = memory;
        this.base = base;
        long tried = Math.clamp(Words.getLong(base + TRIED_AT), 0, SLOTS);
        Words.clear(base, SLOTS_AT + tried * SLOT_BYTES);
    }

    boolean exists(int event) {
        return event > 0 && Words.getInt(slotOf(event) + HANDLE_AT) == event;
    }

    /** The status, which is positive while the event is pending. Setting a user event is from now on reported. */
    int await(int event) {
        return Words.compareAndExchange(slotOf(event) + STATUS_AT, UNSET, AWAITED);
    }

    boolean isUnsetUserEvent(int event) {
        return Words.getInt(slotOf(event) + STATUS_AT) == AWAITED;
    }

    /** Where a user event was created. */
    int siteOf(int event) {
        return Words.getInt(slotOf(event) + SITE_AT);
    }

    /** The user event that the same kernel set before this one, or zero. */
    int setBefore(int event) {
        return Words.getInt(slotOf(event) + NEXT_SET_AT);
    }

    /** Ends a command's event. False if a kernel has asked for its times at an address that cannot take them. */
    boolean complete(int event, int status, long untilEnd, long untilComplete) {
        long slot = slotOf(event);
        putTimes(slot + TIMES_AT, untilEnd, untilComplete);
        long capture = Words.exchangeLong(slot + CAPTURE_AT, TIMES_KNOWN);
        boolean delivered = capture == 0 || deliver(capture, untilEnd, untilComplete);
        Words.exchangeInt(slot + STATUS_AT, status);
        return delivered;
    }

    private boolean deliver(long address, long untilEnd, long untilComplete) {
        long visit = memory.beginVisit();
        Region region = new MemoryView(memory, hostAccess).find(address);
        boolean fits = region != null && region.writable() && region.end() - address >= 2 * Long.BYTES;
        if (fits) {
            putTimes(address, untilEnd, untilComplete);
        }
        memory.endVisit(visit);
        return fits;
    }

    private static void putTimes(long address, long untilEnd, long untilComplete) {
        Words.putLong(address, untilEnd);
        Words.putLong(address + Long.BYTES, untilComplete);
    }

    /** Gives up a hold that a kernel took for us. */
    void drop(int event) {
        if (Words.addInt(slotOf(event) + HOLDS_AT, -1) == 1) {
            Words.addInt(base + LIVE_AT, -1);
        }
    }

    private long slotOf(int event) {
        return base + SLOTS_AT + (long) (event & (SLOTS - 1)) * SLOT_BYTES;
    }
}
