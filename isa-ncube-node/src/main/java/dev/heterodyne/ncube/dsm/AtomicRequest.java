package dev.heterodyne.ncube.dsm;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Type;

/** An atomic operation on its way to the home of its word. */
public record AtomicRequest(Atomic.Kind kind, Type type, int address, long first, long second) {
    int bytes() {
        return type.bits() / Byte.SIZE;
    }

    boolean writes() {
        return kind != Atomic.Kind.LOAD;
    }
}
