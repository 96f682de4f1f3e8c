package dev.heterodyne.analysis.shadow;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Off-heap pages of one size. They are reused and never freed, so a kernel that still holds one after its memory was
 * released can spoil only other shadows.
 */
final class PagePool {
    private final int bytes;
    private final Deque<Long> free = new ArrayDeque<>();

    PagePool(int bytes) {
        this.bytes = bytes;
    }

    synchronized long take(byte filling) {
        long page = free.isEmpty() ? UNSAFE.allocateMemory(bytes) : free.pop();
        UNSAFE.setMemory(page, bytes, filling);
        return page;
    }

    synchronized void give(long page) {
        free.push(page);
    }
}
