package dev.heterodyne.opencl;

import java.util.concurrent.atomic.AtomicLong;

/** Something that lives while the host retains it or while other objects and commands hold it. */
abstract class Counted {
    /** The host's references are counted in the upper half and the runtime's holds in the lower. */
    static final long REFERENCE = 1L << 32;

    static final long HOLD = 1;

    private final AtomicLong counts;

    Counted(long initialCounts) {
        counts = new AtomicLong(initialCounts);
        if (initialCounts >= REFERENCE) {
            trace(1);
        }
    }

    private void trace(int change) {
        Tracing tracing = Tracing.current();
        if (tracing != null) {
            tracing.count(this, change);
        }
    }

    /** Gives up what the object owns. It is called once, on any thread. */
    abstract void destroy();

    /** For a caller that knows the object to be alive. */
    final void hold() {
        counts.addAndGet(HOLD);
    }

    final boolean holdIfAlive() {
        return addIfAlive(HOLD);
    }

    final boolean retainIfAlive() {
        return addIfAlive(REFERENCE);
    }

    final void drop() {
        if (counts.addAndGet(-HOLD) == 0) {
            destroy();
        }
    }

    final int referenceCount() {
        return (int) (counts.get() / REFERENCE);
    }

    final void retain(int invalid) throws ClException {
        ClException.require(retainIfAlive(), invalid);
        if (referenceCount() == 1) {
            trace(1);
        }
    }

    /** One release too many is refused, so that it cannot take a hold away. */
    final void release(int invalid) throws ClException {
        long before;
        do {
            before = counts.get();
            ClException.require(before >= REFERENCE, invalid);
        } while (!counts.compareAndSet(before, before - REFERENCE));
        if (before < 2 * REFERENCE) {
            trace(-1);
        }
        if (before == REFERENCE) {
            destroy();
            Callbacks.letFinish();
        }
    }

    private boolean addIfAlive(long amount) {
        for (long before = counts.get(); before != 0; before = counts.get()) {
            if (counts.compareAndSet(before, before + amount)) {
                return true;
            }
        }
        return false;
    }
}
