package dev.heterodyne.analysis.shadow;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

/** Three longs for each word of some memory or, once a word has been accessed in part, for each of its bytes. */
public final class Cells {
    public static final int BYTES = 3 * Long.BYTES;

    /** What {@link #ofWord} gives for a word whose bytes have cells of their own. */
    public static final long SPLIT = 0;

    /** In the first long of such a word's cell. Users must not store it. */
    private static final long SPLIT_MARK = -1;

    private static final int WORD_SCALE = BYTES / Integer.BYTES;
    private static final PagePool WORD_POOL = new PagePool(WORD_SCALE * PageTable.PAGE_BYTES);
    private static final PagePool BYTE_POOL = new PagePool(BYTES * PageTable.PAGE_BYTES);

    private final PageTable words = new PageTable(WORD_POOL, WORD_SCALE);
    private final PageTable bytes = new PageTable(BYTE_POOL, BYTES);

    private long wordCell(long address) {
        return words.pageAt(address) + (long) PageTable.offsetOf(address) * WORD_SCALE;
    }

    /** The host address of an aligned word's cell, or {@link #SPLIT}. */
    public long ofWord(long address) {
        long cell = wordCell(address);
        return UNSAFE.getLong(cell) == SPLIT_MARK ? SPLIT : cell;
    }

    /** The host address of a byte's cell. */
    public long ofByte(long address) {
        long whole = wordCell(address & -Integer.BYTES);
        long page = bytes.pageAt(address);
        if (UNSAFE.getLong(whole) != SPLIT_MARK) {
            long first = page + (long) PageTable.offsetOf(address & -Integer.BYTES) * BYTES;
            for (int offset = 0; offset < Integer.BYTES * BYTES; offset += Long.BYTES) {
                UNSAFE.putLong(first + offset, UNSAFE.getLong(whole + offset % BYTES));
            }
            UNSAFE.putLong(whole, SPLIT_MARK);
        }
        return page + (long) PageTable.offsetOf(address) * BYTES;
    }

    /** False if every cell of the address's page is zero. */
    public boolean hasPageAt(long address) {
        return words.entryAt(address) != PageTable.ZEROS;
    }

    /** The host address of the cell that covers a byte, whether or not its word is split. */
    public long covering(long address) {
        long cell = ofWord(address & -Integer.BYTES);
        return cell == SPLIT ? ofByte(address) : cell;
    }

    /** Zeroes the cells of every word that a range touches. */
    public void clear(long address, long count) {
        long start = address & -Integer.BYTES;
        long length = ((address + count + Integer.BYTES - 1) & -Integer.BYTES) - start;
        words.fill(start, length, PageTable.ZEROS);
        bytes.fill(start, length, PageTable.ZEROS);
    }

    public void close() {
        words.close();
        bytes.close();
    }
}
