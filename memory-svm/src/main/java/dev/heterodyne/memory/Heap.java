package dev.heterodyne.memory;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * The memory behind the allocations of all address spaces. It is kept apart from the C library's small blocks, so that
 * an address alone tells whether it is ours or the host's, and leads to its allocation without a lock.
 */
final class Heap {
    /** Below this, clearing the bytes is cheaper than linking the system calls, and huge pages do not pay. */
    static final long MAPPED_BYTES = 4L << 20;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long SLAB_BYTES = 1L << 20;
    private static final long SLAB_ALIGNMENT = 4096;

    /** Slots all start alike, so that equal indices in different buffers would share a cache set. */
    private static final long STAGGER_BYTES = 4096 + 256;

    private static final int STAGGER_STEPS = 16;

    /** By the size of their slots, the slabs that have one free. Only the last may be empty. */
    private static final Map<Long, SequencedSet<Block>> ROOMY = new HashMap<>();

    private static volatile Directory directory = Directory.EMPTY;

    private Heap() {}

    static Directory directory() {
        return directory;
    }

    /** The allocation, released or not, that lies at or next to an address. */
    static @Nullable Allocation near(long address) {
        Block block = directory.blockAt(address);
        return block == null ? null : block.at(address);
    }

    static Allocation allocate(long size, long alignment, boolean writable, AddressSpace owner)
            throws OutOfGuestMemoryException {
        try {
            Allocation allocation = place(size, alignment, writable, owner);
            if (!allocation.block.mapped) {
                UNSAFE.setMemory(allocation.region.base(), size, (byte) 0);
            }
            return allocation;
        } catch (OutOfMemoryError refused) {
            throw new OutOfGuestMemoryException(size, "the host has no room");
        }
    }

    private static synchronized Allocation place(long size, long alignment, boolean writable, AddressSpace owner) {
        long stagger = owner.allocationCount++ % STAGGER_STEPS * STAGGER_BYTES;
        long needed = size + Block.GAP_BYTES;
        if (size >= MAPPED_BYTES || alignment > SLAB_ALIGNMENT) {
            Block block = list(new Block(needed + stagger, 1, Math.max(alignment, SLAB_ALIGNMENT), true));
            return block.take(stagger & -alignment, size, writable, owner);
        }
        long slotBytes = Math.max(alignment, Long.highestOneBit(needed - 1) * 2);
        SequencedSet<Block> roomy = roomy(slotBytes);
        if (roomy.isEmpty()) {
            roomy.add(list(new Block(slotBytes, (int) Math.max(1, SLAB_BYTES / slotBytes), SLAB_ALIGNMENT, false)));
        }
        Block slab = roomy.getFirst();
        Allocation allocation = slab.take(stagger % (slotBytes - needed + 1) & -alignment, size, writable, owner);
        if (slab.isFull()) {
            roomy.remove(slab);
        }
        return allocation;
    }

    static synchronized void free(Allocation allocation) {
        Block block = allocation.block;
        block.vacate(allocation);
        if (block.mapped || (Window.current() != null && !Window.covers(block.start))) {
            if (block.isEmpty()) {
                ROOMY.getOrDefault(block.slotBytes, new LinkedHashSet<>()).remove(block);
                unlist(block);
            }
            return;
        }
        SequencedSet<Block> roomy = roomy(block.slotBytes);
        if (!block.isEmpty()) {
            roomy.addFirst(block);
            return;
        }
        roomy.remove(block);
        if (!roomy.isEmpty() && roomy.getLast().isEmpty()) {
            unlist(roomy.removeLast());
        }
        roomy.addLast(block);
    }

    /** The window has opened, so the slabs outside it are to take no more. */
    static synchronized void startAfresh() {
        ROOMY.clear();
    }

    private static SequencedSet<Block> roomy(long slotBytes) {
        SequencedSet<Block> roomy = ROOMY.get(slotBytes);
        if (roomy == null) {
            roomy = new LinkedHashSet<>();
            ROOMY.put(slotBytes, roomy);
        }
        return roomy;
    }

    private static synchronized Block list(Block block) {
        directory = directory.with(block);
        return block;
    }

    private static synchronized void unlist(Block block) {
        directory = directory.without(block);
        block.giveBack();
    }
}
