package dev.heterodyne.core.cpu;

import dev.heterodyne.core.ir.Probe;

/** The check of an access that is not made in line. It takes the address, and the rest as {@link #describe} packs it. */
final class Reach extends Probe {
    static final Reach PROBE = new Reach();

    private static final int BYTES_SHIFT = 48;

    private Reach() {}

    static long describe(long pc, int bytes, boolean write) {
        return pc | (long) bytes << BYTES_SHIFT | (write ? Long.MIN_VALUE : 0);
    }

    @Override
    public long fire(Object running, long address, long description) {
        Processor processor = (Processor) running;
        int bytes = (int) ((description & Long.MAX_VALUE) >>> BYTES_SHIFT);
        boolean write = description < 0;
        Machine machine = processor.machine;
        if (machine.isObserved() || !machine.limits(write).admits(address, bytes)) {
            processor.pc = description & ((1L << BYTES_SHIFT) - 1);
            if (machine.reach(processor, address, bytes, write) && !processor.stepping) {
                throw new Restart();
            }
        }
        return 0;
    }
}
