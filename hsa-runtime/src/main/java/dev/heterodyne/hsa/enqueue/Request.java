package dev.heterodyne.hsa.enqueue;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.memory.HostAccess;
import org.jspecify.annotations.Nullable;

/** Our copy of what one call of {@code enqueue_kernel} or {@code enqueue_marker} wrote: {@code Request} in enqueue.cl. */
final class Request {
    // Places in words of 32 bits. The arguments follow the header, and the wait list follows them.
    private static final int BLOCK = 1;
    private static final int QUEUE = 2;
    private static final int SITE = 3;
    private static final int EVENT = 4;
    private static final int WAITS = 5;
    private static final int DIMENSIONS = 6;
    private static final int GRID = 7;
    private static final int GROUP = 10;
    private static final int FLAGS = 13;
    private static final int OFFSETS = 14;
    private static final int HEADER_WORDS = 20;

    private static final int AXES = 3;
    private static final int MARKER = -1;

    /** That of OpenCL's largest type, since a block does not say what its local arguments point to. */
    private static final int LOCAL_ALIGNMENT = 128;

    // CLK_ENQUEUE_FLAGS_WAIT_KERNEL and CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP.
    private static final int WAIT_KERNEL = 1;
    private static final int WAIT_WORK_GROUP = 2;

    /** Where the original lies, until its lane runs another kernel. */
    final long address;

    private final int[] words;
    private final @Nullable Block block;

    private Request(long address, int[] words, @Nullable Block block) {
        this.address = address;
        this.words = words;
        this.block = block;
    }

    /** The request at an address, which has that many bytes behind it; null if it is not well formed. */
    static @Nullable Request read(long address, long room, Blocks blocks, int maxGroupSize) {
        int bytes = room < HEADER_WORDS * Integer.BYTES ? 0 : Words.getInt(address);
        if (bytes < HEADER_WORDS * Integer.BYTES
                || bytes > Math.min(room, ChildScheduler.MAX_QUEUE_BYTES)
                || bytes % Long.BYTES != 0) {
            return null;
        }
        int[] words = Words.getInts(address, bytes / Integer.BYTES);
        var request = new Request(address, words, blocks.block(words[BLOCK]));
        boolean whole = request.waits() >= 0 && request.waits() <= words.length - request.waitListAt();
        return whole && (words[BLOCK] == MARKER || request.isKernel(maxGroupSize)) ? request : null;
    }

    private boolean isKernel(int maxGroupSize) {
        long items = 1;
        for (int axis = 0; axis < AXES && items > 0; axis++) {
            items *= words[GROUP + axis];
            items = items > maxGroupSize ? 0 : items;
        }
        return block != null && items > 0 && words[DIMENSIONS] >= 1 && words[DIMENSIONS] <= AXES;
    }

    int bytes() {
        return words.length * Integer.BYTES;
    }

    /** Null for a marker. */
    @Nullable
    Block block() {
        return block;
    }

    /** A kernel over an empty range has none, and counts as a marker. */
    boolean hasWork() {
        return block != null && words[GRID] != 0 && words[GRID + 1] != 0 && words[GRID + 2] != 0;
    }

    /** Counted from zero. */
    int queue() {
        return words[QUEUE] - 1;
    }

    boolean awaitsKernel() {
        return words[FLAGS] == WAIT_KERNEL;
    }

    boolean awaitsGroup() {
        return words[FLAGS] == WAIT_WORK_GROUP;
    }

    int site() {
        return words[SITE];
    }

    /** Zero if the caller asked for none. */
    int event() {
        return words[EVENT];
    }

    int waits() {
        return words[WAITS];
    }

    int awaited(int index) {
        return words[waitListAt() + index];
    }

    private int waitListAt() {
        return HEADER_WORDS + (block == null ? 0 : block.captureWords + block.locals);
    }

    /** The number of work-groups, or the limit if that is less. */
    int groups(int limit) {
        long groups = 1;
        for (int axis = 0; axis < AXES; axis++) {
            long count = Math.ceilDiv(Integer.toUnsignedLong(words[GRID + axis]), words[GROUP + axis]);
            groups = Math.min(groups * count, limit);
        }
        return (int) groups;
    }

    /** Writes the global offsets and the block's arguments into a kernarg block, and returns the packet for it. */
    KernelDispatch prepare(Block target, long kernarg, HostAccess hostAccess) {
        copy(OFFSETS, 2 * AXES, kernarg + KernelSignature.GLOBAL_OFFSETS_AT);
        copy(HEADER_WORDS, target.captureWords, kernarg + KernelSignature.HIDDEN_BYTES);
        long groupBytes = target.kernel.groupBytes();
        for (int i = target.captureWords; i < target.captureWords + target.locals; i++) {
            long offset = (groupBytes + LOCAL_ALIGNMENT - 1) & -LOCAL_ALIGNMENT;
            Words.putInt(kernarg + KernelSignature.HIDDEN_BYTES + (long) i * Integer.BYTES, (int) offset);
            groupBytes = offset + Integer.toUnsignedLong(words[HEADER_WORDS + i]);
        }
        return new KernelDispatch(
                words[DIMENSIONS],
                words[GROUP],
                words[GROUP + 1],
                words[GROUP + 2],
                words[GRID],
                words[GRID + 1],
                words[GRID + 2],
                target.kernel.privateBytes(),
                (int) Math.min(groupBytes, Integer.MAX_VALUE),
                target.kernel.handle(),
                kernarg,
                hostAccess);
    }

    private void copy(int first, int count, long address) {
        for (int i = 0; i < count; i++) {
            Words.putInt(address + (long) i * Integer.BYTES, words[first + i]);
        }
    }
}
