package dev.heterodyne.memory;

import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Memory from the host, cut into equal slots that hold one allocation each. The heap's lock guards its changes. */
final class Block {
    /** At least this much lies unused on either side of each allocation. */
    static final long GAP_BYTES = 64;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    final long start;
    final long end;
    final long slotBytes;

    /** Whether it is a mapping of its own, which starts zeroed and serves one allocation. */
    final boolean mapped;

    private final boolean lasting = EmulatedHost.current() != null;
    private final long firstSlot;
    private final int slotShift;

    /** Read without the lock: whoever has learnt an allocation's address also sees its entry. */
    private final @Nullable Allocation[] slots;

    private final int[] freeSlots;
    private int freeCount;

    /** Several slots need a size that is a power of two. The alignment is that of the first. */
    Block(long slotBytes, int count, long alignment, boolean mapped) {
        this.slotBytes = slotBytes;
        this.mapped = mapped;
        slotShift = Long.SIZE - Long.numberOfLeadingZeros(slotBytes - 1);
        slots = new Allocation[count];
        freeSlots = new int[count];
        for (; freeCount < count; freeCount++) {
            freeSlots[freeCount] = count - 1 - freeCount;
        }
        long needed = 2 * Region.MARGIN_BYTES + alignment + slotBytes * count;
        long length = lasting ? LastingPages.sizeFor(needed) : needed;
        long inWindow = takeFromWindow(length);
        start = inWindow != 0
                ? inWindow
                : lasting ? LastingPages.take(length) : mapped ? Pages.map(length) : UNSAFE.allocateMemory(length);
        end = start + length;
        firstSlot = (start + Region.MARGIN_BYTES + alignment - 1) & -alignment;
    }

    private long takeFromWindow(long length) {
        Window window = Window.current();
        long address = window == null ? 0 : window.take(length);
        if (address != 0 && mapped) {
            Pages.preferHugePages(address, length);
        }
        return address;
    }

    /** Makes an allocation at an offset in the slot that was freed last. */
    Allocation take(long offset, long size, boolean writable, AddressSpace owner) {
        int slot = freeSlots[freeCount - 1];
        var allocation = new Allocation(new Region(firstSlot + slot * slotBytes + offset, size, writable), this, owner);
        freeCount--;
        slots[slot] = allocation;
        return allocation;
    }

    void vacate(Allocation allocation) {
        int slot = (int) slotOf(allocation.region.base());
        slots[slot] = null;
        freeSlots[freeCount++] = slot;
    }

    /** The allocation in whose slot an address lies. */
    @Nullable
    Allocation at(long address) {
        long slot = slotOf(address);
        return slot >= 0 && slot < slots.length ? slots[(int) slot] : null;
    }

    private long slotOf(long address) {
        return (address - firstSlot) >> slotShift;
    }

    boolean isFull() {
        return freeCount == 0;
    }

    boolean isEmpty() {
        return freeCount == slots.length;
    }

    void giveBack() {
        Window window = Window.current();
        if (window != null && window.holds(start)) {
            Pages.discard(start, end - start);
            window.give(start, end - start);
        } else if (lasting) {
            LastingPages.give(start, end - start);
        } else if (mapped) {
            Pages.unmap(start, end - start);
        } else {
            UNSAFE.freeMemory(start);
        }
    }
}
