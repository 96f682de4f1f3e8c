package dev.heterodyne.x86.linux;

import java.nio.ByteBuffer;

/** What {@code sigaltstack} has set. */
record AlternateStack(long start, long size, int flags) {
    static final AlternateStack NONE = new AlternateStack(0, 0, 0);
    static final int BYTES = 24;
    static final int DISARMS = 0x8000_0000;

    private static final int IN_USE = 1;
    private static final int DISABLED = 2;
    private static final int SMALLEST = 2048;

    /** From a {@code stack_t}. */
    static AlternateStack read(ByteBuffer from) {
        long start = from.getLong();
        int flags = (int) from.getLong();
        long size = from.getLong();
        Errno.require(Integer.compareUnsigned(flags & ~DISARMS, DISABLED) <= 0, Errno.EINVAL);
        if ((flags & DISABLED) != 0) {
            return NONE;
        }
        Errno.require(Long.compareUnsigned(size, SMALLEST) >= 0, Errno.ENOMEM);
        return new AlternateStack(start, size, flags & DISARMS);
    }

    void write(ByteBuffer to, long stackPointer) {
        int state = size == 0 ? DISABLED : holds(stackPointer) ? IN_USE : 0;
        to.putLong(start).putInt(flags | state).putInt(0).putLong(size);
    }

    boolean holds(long stackPointer) {
        return flags == 0 && stackPointer > start && stackPointer - start <= size;
    }
}
