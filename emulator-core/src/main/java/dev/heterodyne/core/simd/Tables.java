package dev.heterodyne.core.simd;

import dev.heterodyne.core.jvm.RawMemory;
import java.nio.LongBuffer;
import java.util.HashMap;
import java.util.Map;

/** Vector constants, kept off the heap. Equal ones share an address, so the pool is as small as their variety. */
final class Tables {
    private static final int BLOCK_BYTES = 1 << 14;
    private static final int ENTRY_BYTES = 64;
    private static final Map<LongBuffer, Long> ADDRESSES = new HashMap<>();
    private static long next;
    private static long end;

    private Tables() {}

    static synchronized long addressOf(Element element, long[] lanes) {
        long[] words = new long[ENTRY_BYTES / Long.BYTES];
        int bits = element.bytes * Byte.SIZE;
        for (int i = 0; i < lanes.length; i++) {
            words[i * bits / Long.SIZE] |= (lanes[i] & (-1L >>> -bits)) << (i * bits);
        }
        Long known = ADDRESSES.get(LongBuffer.wrap(words));
        if (known != null) {
            return known;
        }
        if (next == end) {
            next = (RawMemory.UNSAFE.allocateMemory(BLOCK_BYTES + ENTRY_BYTES) + ENTRY_BYTES) & -ENTRY_BYTES;
            end = next + BLOCK_BYTES;
        }
        long address = next;
        next += ENTRY_BYTES;
        for (int i = 0; i < words.length; i++) {
            RawMemory.UNSAFE.putLong(address + (long) i * Long.BYTES, words[i]);
        }
        ADDRESSES.put(LongBuffer.wrap(words), address);
        return address;
    }
}
