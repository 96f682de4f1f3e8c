package dev.heterodyne.hsail;

import dev.heterodyne.core.run.LoadedKernel;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.KernelHandles;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The kernels that packets can name. A handle is a number that is never used twice, so a stale one finds nothing. */
final class KernelObjects {
    /** A kernel as its host knows it and as the engine runs it. */
    record Entry(Executable.Kernel symbol, LoadedKernel code) {}

    private final Map<Long, Entry> entries = new ConcurrentHashMap<>();

    Executable.Kernel add(String name, LoadedKernel code) {
        long handle = KernelHandles.next();
        var symbol = new Executable.Kernel(name, handle, code.kernargBytes(), code.groupBytes(), code.privateBytes());
        entries.put(handle, new Entry(symbol, code));
        return symbol;
    }

    void remove(Executable.Kernel kernel) {
        entries.remove(kernel.handle());
    }

    @Nullable
    Entry find(long handle) {
        return entries.get(handle);
    }
}
