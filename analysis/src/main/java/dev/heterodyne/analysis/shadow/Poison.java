package dev.heterodyne.analysis.shadow;

import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.core.launch.GuestMemory;

/** For each bit of some memory, whether it is uninitialized. Memory that it has not heard of is initialized. */
public final class Poison {
    private static final PagePool POOL = new PagePool(PageTable.PAGE_BYTES);

    private final PageTable table = new PageTable(POOL, 1);

    /** The poison of a cell, extended as its value would be. */
    public long read(long address, Cell cell) {
        int offset = PageTable.offsetOf(address);
        if (offset + cell.bytes() > PageTable.PAGE_BYTES) {
            return readBytes(address, cell.bytes());
        }
        long entry = table.entryAt(address);
        if (entry > 0) {
            return GuestMemory.load(cell, entry + offset);
        }
        return cell == Cell.U8 ? entry & 0xff : cell == Cell.U16 ? entry & 0xffff : entry;
    }

    /** For an aligned word, or pair of words. */
    public boolean isClean(long address, int bytes) {
        long entry = table.entryAt(address);
        if (entry <= 0) {
            return entry == PageTable.ZEROS;
        }
        long at = entry + PageTable.offsetOf(address);
        return bytes == Integer.BYTES ? RawMemory.UNSAFE.getInt(at) == 0 : RawMemory.UNSAFE.getLong(at) == 0;
    }

    /** For an aligned word, or pair of words. */
    public void clean(long address, int bytes) {
        long entry = table.entryAt(address);
        if (entry != PageTable.ZEROS) {
            long at = (entry > 0 ? entry : table.pageAt(address)) + PageTable.offsetOf(address);
            RawMemory.UNSAFE.putInt(at, 0);
            RawMemory.UNSAFE.putInt(at + bytes - Integer.BYTES, 0);
        }
    }

    private long readBytes(long address, int count) {
        long poison = 0;
        for (int i = 0; i < count; i++) {
            poison |= read(address + i, Cell.U8) << (Byte.SIZE * i);
        }
        return poison;
    }

    public void write(long address, Cell cell, long poison) {
        int offset = PageTable.offsetOf(address);
        if (offset + cell.bytes() > PageTable.PAGE_BYTES) {
            for (int i = 0; i < cell.bytes(); i++) {
                write(address + i, Cell.U8, poison >> (Byte.SIZE * i));
            }
        } else if (poison != 0 || table.entryAt(address) != PageTable.ZEROS) {
            GuestMemory.store(cell, table.pageAt(address) + offset, poison);
        }
    }

    public void fill(long address, long bytes, boolean poisoned) {
        table.fill(address, bytes, poisoned ? PageTable.ONES : PageTable.ZEROS);
    }

    /** As filling with no poison, but quick for a few bytes that have none. */
    public void clear(long address, long bytes) {
        if (PageTable.offsetOf(address) + bytes > PageTable.PAGE_BYTES || table.entryAt(address) != PageTable.ZEROS) {
            fill(address, bytes, false);
        }
    }

    /** The ranges do not overlap. */
    public void copy(long from, long to, long bytes) {
        for (long done = 0; done < bytes; ) {
            long length = Math.min(bytes - done, PageTable.PAGE_BYTES - PageTable.offsetOf(from + done));
            long entry = table.entryAt(from + done);
            if (entry <= 0) {
                table.fill(to + done, length, entry);
            } else {
                length = Math.min(length, PageTable.PAGE_BYTES - PageTable.offsetOf(to + done));
                RawMemory.UNSAFE.copyMemory(
                        entry + PageTable.offsetOf(from + done),
                        table.pageAt(to + done) + PageTable.offsetOf(to + done),
                        length);
            }
            done += length;
        }
    }

    public void close() {
        table.close();
    }
}
