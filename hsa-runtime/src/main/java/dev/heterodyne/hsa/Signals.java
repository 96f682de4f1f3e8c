package dev.heterodyne.hsa;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Makes signals, and finds the signal that a packet names. */
public final class Signals {
    /** What a packet holds in place of a signal that it does not use. */
    static final long NO_HANDLE = 0;

    private static final AtomicLong LAST_HANDLE = new AtomicLong(NO_HANDLE);
    private static final Map<Long, WatchedSignal> OPEN = new ConcurrentHashMap<>();

    private Signals() {}

    /** A new signal, which packets can name until it is closed. Handles are never reused. */
    public static Signal create(long initialValue) {
        return open(initialValue);
    }

    /** The open signal with this handle, if there is one. */
    public static @Nullable Signal byHandle(long handle) {
        return find(handle);
    }

    static WatchedSignal open(long initialValue) {
        var signal = new WatchedSignal(LAST_HANDLE.incrementAndGet(), initialValue);
        OPEN.put(signal.handle(), signal);
        return signal;
    }

    static @Nullable WatchedSignal find(long handle) {
        return OPEN.get(handle);
    }

    static void forget(long handle) {
        OPEN.remove(handle);
    }
}
