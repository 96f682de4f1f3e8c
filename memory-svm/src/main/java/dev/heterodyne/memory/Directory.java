package dev.heterodyne.memory;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Blocks in the order of their addresses. It never changes, so any thread may search it. */
final class Directory {
    static final Directory EMPTY = new Directory(new long[0], new Block[0]);

    private final long[] starts;
    private final Block[] blocks;

    private Directory(long[] starts, Block[] blocks) {
        this.starts = starts;
        this.blocks = blocks;
    }

    Directory with(Block block) {
        int at = lastUpTo(block.start) + 1;
        Directory next = new Directory(Arrays.copyOf(starts, size() + 1), Arrays.copyOf(blocks, size() + 1));
        copy(at, next, at + 1);
        next.starts[at] = block.start;
        next.blocks[at] = block;
        return next;
    }

    Directory without(Block block) {
        int at = lastUpTo(block.start);
        Directory next = new Directory(Arrays.copyOf(starts, size() - 1), Arrays.copyOf(blocks, size() - 1));
        copy(at + 1, next, at);
        return next;
    }

    private void copy(int from, Directory target, int to) {
        System.arraycopy(starts, from, target.starts, to, size() - from);
        System.arraycopy(blocks, from, target.blocks, to, size() - from);
    }

    @Nullable
    Block blockAt(long address) {
        int at = lastUpTo(address);
        return at >= 0 && address < blocks[at].end ? blocks[at] : null;
    }

    /** The part of a region that lies between the two blocks round an address, which is in neither. */
    Region between(Region region, long address) {
        int below = lastUpTo(address);
        long base = below < 0 ? region.base() : Math.max(region.base(), blocks[below].end);
        long end = below + 1 == size() ? region.end() : Math.min(region.end(), starts[below + 1]);
        return new Region(base, end - base, region.writable());
    }

    private int size() {
        return starts.length;
    }

    private int lastUpTo(long address) {
        int found = Arrays.binarySearch(starts, address);
        return found >= 0 ? found : -found - 2;
    }
}
