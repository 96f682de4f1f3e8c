package dev.heterodyne.hsa;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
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

    /**
     * Waits until a test holds, which only a change of one of the signals can bring about.
     *
     * @param ticks of the {@link Clock}, unsigned, after which it gives up
     */
    public static void await(List<Signal> signals, BooleanSupplier test, long ticks) {
        try (var wait = new Wait(signals.toArray(new WatchedSignal[0]))) {
            boolean hasTime = true;
            while (!test.getAsBoolean() && hasTime) {
                hasTime = wait.pause(Clock.nanos(ticks));
            }
        }
    }

    /** Null for the handle that stands for none. */
    static @Nullable WatchedSignal namedByPacket(long handle) throws DispatchException {
        WatchedSignal signal = find(handle);
        if (signal == null && handle != NO_HANDLE) {
            throw new DispatchException(
                    DispatchException.Kind.SIGNAL, "a packet names signal " + handle + ", which does not exist");
        }
        return signal;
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
