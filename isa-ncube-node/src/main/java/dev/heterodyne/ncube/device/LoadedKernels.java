package dev.heterodyne.ncube.device;

import dev.heterodyne.core.ir.Misuse;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.run.LoadedProgram;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.Footprint;
import dev.heterodyne.hsa.KernelHandles;
import dev.heterodyne.memory.Region;
import dev.heterodyne.ncube.link.Image;
import dev.heterodyne.ncube.node.PagedMachine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An image whose variables are in shared memory, and whose kernels packets can name. */
final class LoadedKernels implements Executable {
    /** What a node has room for, far above what a real program needs. */
    private static final int MOST_KERNARG_BYTES = 1 << 20;

    private static final int MOST_VARIABLES = 1 << 20;

    /** @param reported the source lines whose refused accesses have been told of */
    record Entry(
            LoadedKernels program,
            Executable.Kernel symbol,
            KernelTable.Kernel table,
            int address,
            Set<String> reported) {}

    final PagedMachine machine;

    /** Where a kernel returns to. */
    final int done;

    private final KernelTable table;
    private final LoadedProgram data;
    private final Map<Long, Entry> registry;
    private final List<Entry> entries = new ArrayList<>();

    /** Enters its kernels in a registry, by their handles, until it is closed. */
    LoadedKernels(
            Image image, KernelTable table, LoadedProgram data, Map<Long, Entry> registry, Consumer<String> complaints)
            throws BadCodeException {
        this.table = table;
        this.data = data;
        this.registry = registry;
        done = addressOf(image, KernelConvention.trapSymbol(KernelConvention.TRAP_DONE));
        boolean fits = image.dataEnd() <= KernelConvention.OWN_BYTES
                && table.data().variables().size() <= MOST_VARIABLES;
        for (KernelTable.Kernel kernel : table.kernels()) {
            fits &= kernel.kernargBytes() <= MOST_KERNARG_BYTES;
            var symbol = new Executable.Kernel(
                    kernel.name(),
                    KernelHandles.next(),
                    kernel.kernargBytes(),
                    kernel.groupBytes(),
                    kernel.privateBytes(),
                    new Footprint(0, kernel.itemBytes(), 1, KernelConvention.MOST_RECORD_BYTES));
            int address = addressOf(image, KernelConvention.symbolOf(kernel.name()));
            entries.add(new Entry(this, symbol, kernel, address, ConcurrentHashMap.newKeySet()));
        }
        if (!fits) {
            throw new BadCodeException("the image's data or arguments do not fit in a node");
        }
        machine = new PagedMachine(image, KernelConvention.OWN_BYTES, complaints);
        entries.forEach(entry -> registry.put(entry.symbol.handle(), entry));
    }

    private static int addressOf(Image image, String symbol) throws BadCodeException {
        return image.addressOf(symbol).orElseThrow(() -> new BadCodeException("the image lacks " + symbol));
    }

    List<Region> variables() {
        return table.data().variables().stream().map(data::regionOf).toList();
    }

    /** The message of the variable in a region, if it is there to report a misused built-in. */
    @Nullable
    String misuseIn(Region region) {
        for (Variable variable : table.data().variables()) {
            if (data.regionOf(variable).base() == region.base()) {
                return Misuse.messageIn(variable);
            }
        }
        return null;
    }

    @Override
    public List<Executable.Kernel> kernels() {
        return entries.stream().map(Entry::symbol).toList();
    }

    @Override
    public List<List<String>> notes() {
        return table.data().notes();
    }

    @Override
    public void close() {
        entries.forEach(entry -> registry.remove(entry.symbol.handle()));
        machine.close();
        data.close();
    }
}
