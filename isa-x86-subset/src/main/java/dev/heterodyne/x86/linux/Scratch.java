package dev.heterodyne.x86.linux;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import java.util.ArrayList;
import java.util.List;

/** Native memory for the arguments of host calls, which the guest cannot change once they have been checked. */
final class Scratch implements AutoCloseable {
    private static final int BLOCK_BYTES = 16 << 10;
    private static final int ALIGNMENT = 16;

    private final long block = UNSAFE.allocateMemory(BLOCK_BYTES);
    private final List<Long> overflow = new ArrayList<>();
    private long used;

    /** Zeros. */
    long allocate(long bytes) {
        long address = block + used;
        if (bytes > BLOCK_BYTES - used) {
            address = UNSAFE.allocateMemory(bytes);
            overflow.add(address);
        } else {
            used += (bytes + ALIGNMENT - 1) & -ALIGNMENT;
        }
        UNSAFE.setMemory(address, bytes, (byte) 0);
        return address;
    }

    /** A zero follows them. */
    long of(byte[] bytes) {
        long address = allocate(bytes.length + 1L);
        Raw.put(address, bytes);
        return address;
    }

    long of(String text) {
        return of(Raw.bytes(text));
    }

    long words(long... words) {
        long address = allocate((long) Long.BYTES * words.length);
        for (int i = 0; i < words.length; i++) {
            Raw.putLong(address + (long) Long.BYTES * i, words[i]);
        }
        return address;
    }

    /** Pointers, and then a null one. */
    long vector(List<String> texts) {
        long[] pointers = new long[texts.size() + 1];
        for (int i = 0; i < texts.size(); i++) {
            pointers[i] = of(texts.get(i));
        }
        return words(pointers);
    }

    void reset() {
        used = 0;
        while (!overflow.isEmpty()) {
            UNSAFE.freeMemory(overflow.removeLast());
        }
    }

    @Override
    public void close() {
        reset();
        UNSAFE.freeMemory(block);
    }
}
