package dev.heterodyne.hsa;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The numbers by which programs and kernels name the HSA runtime's objects. None is used twice. Thread-safe. */
public final class Handles {
    /** Far from the small numbers that signals have, and that a wrong argument is likely to be. */
    private static final AtomicLong LAST = new AtomicLong(0x4853_0000_0000L);

    private static final Map<Long, Object> OPEN = new ConcurrentHashMap<>();

    private Handles() {}

    public static long add(Object object) {
        long handle = LAST.incrementAndGet();
        OPEN.put(handle, object);
        return handle;
    }

    public static <T> @Nullable T find(long handle, Class<T> type) {
        Object object = OPEN.get(handle);
        return type.isInstance(object) ? type.cast(object) : null;
    }

    public static void remove(long handle) {
        OPEN.remove(handle);
    }
}
