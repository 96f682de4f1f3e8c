package dev.heterodyne.ncube.dsm;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;
import static dev.heterodyne.ncube.node.PagedMachine.PAGE_BYTES;

import dev.heterodyne.memory.Iommu;
import org.jspecify.annotations.Nullable;

/** One node's copy of the part of an allocation that lies in one page. */
final class Page {
    /** The node's address of its first byte, unsigned. */
    final long start;

    final int bytes;
    final boolean isWritable;

    /** The host addresses of the master copy and of this one. */
    final long master;

    final long copy;

    /** Its place among the pages of its allocation, which are dealt out to the homes in turn. */
    final long number;

    /** The host address of what the copy held before the node wrote to it, or 0 while it is clean. */
    long twin;

    /** Another allocation's part of the same page. */
    @Nullable
    Page neighbour;

    Page(Iommu.Mapping allocation, long address, long nodeBase) {
        long first = Integer.toUnsignedLong(allocation.start());
        long boundary = address & -PAGE_BYTES;
        start = Math.max(first, boundary);
        bytes = (int) (Math.min(first + allocation.region().size(), boundary + PAGE_BYTES) - start);
        isWritable = allocation.region().writable();
        master = allocation.region().base() + (start - first);
        copy = nodeBase + start;
        number = address / PAGE_BYTES - first / PAGE_BYTES;
    }

    boolean holds(long address) {
        return address >= start && address < start + bytes;
    }

    void fill() {
        UNSAFE.copyMemory(master, copy, bytes);
    }

    /** The length of a message of its changes: a bit for each byte, and the bytes that differ. Zero if none does. */
    int differenceBytes() {
        int changed = 0;
        int at = 0;
        for (; at <= bytes - Long.BYTES; at += Long.BYTES) {
            changed += Long.bitCount(differingBytes(at));
        }
        for (; at < bytes; at++) {
            changed += UNSAFE.getByte(copy + at) == UNSAFE.getByte(twin + at) ? 0 : 1;
        }
        return changed == 0 ? 0 : changed + Math.ceilDiv(bytes, Byte.SIZE);
    }

    /** The top bit of each of eight bytes says whether it has changed. */
    private long differingBytes(int at) {
        long lowBits = 0x7f7f_7f7f_7f7f_7f7fL;
        long difference = UNSAFE.getLong(copy + at) ^ UNSAFE.getLong(twin + at);
        return ((difference & lowBits) + lowBits | difference) & ~lowBits;
    }

    /** Writes the changed bytes of a stretch to the master copy, and no others, since those may be another writer's. */
    void merge(int from, int to) {
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            for (long left = differingBytes(at); left != 0; left &= left - 1) {
                int changed = at + Long.numberOfTrailingZeros(left) / Byte.SIZE;
                UNSAFE.putByte(master + changed, UNSAFE.getByte(copy + changed));
            }
        }
        for (; at < to; at++) {
            if (UNSAFE.getByte(copy + at) != UNSAFE.getByte(twin + at)) {
                UNSAFE.putByte(master + at, UNSAFE.getByte(copy + at));
            }
        }
    }
}
