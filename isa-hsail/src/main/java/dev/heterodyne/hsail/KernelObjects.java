package dev.heterodyne.hsail;

import dev.heterodyne.hsa.Executable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The kernels that packets can name. A handle is a number that is never used twice, so a stale one finds nothing. */
final class KernelObjects {

    private final Map<Long, KernelCode> entries = new ConcurrentHashMap<>();

    void add(KernelCode kernel) {
        entries.put(kernel.symbol().handle(), kernel);
    }

    void remove(Executable.Kernel kernel) {
        entries.remove(kernel.handle());
    }

    @Nullable
    KernelCode find(long handle) {
        return entries.get(handle);
    }
}
