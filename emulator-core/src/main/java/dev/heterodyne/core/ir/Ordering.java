package dev.heterodyne.core.ir;

/** The memory order and scope of an atomic operation or a fence. */
public record Ordering(Order order, Scope scope) implements Detail {
    /** Acquire and release are sequentially consistent among themselves, as in HSA. */
    public enum Order {
        RELAXED,
        ACQUIRE,
        RELEASE,
        ACQUIRE_RELEASE
    }

    /** Who is synchronised with. */
    public enum Scope {
        WORK_ITEM,
        WAVEFRONT,
        WORK_GROUP,
        AGENT,
        SYSTEM
    }
}
