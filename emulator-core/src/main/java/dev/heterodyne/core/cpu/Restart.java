package dev.heterodyne.core.cpu;

import dev.heterodyne.core.ir.Probe;

/** Has the instruction decoded afresh and performed by itself: it changes code, or has lost a race for a word. */
final class Restart extends GuestException {
    static final Probe THROW = new Probe() {
        @Override
        public long fire(Object processor, long first, long second) {
            throw new Restart();
        }
    };
}
