package dev.heterodyne.pacdsp;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Misuse;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.run.LoadedKernel;
import dev.heterodyne.core.run.LoadedProgram;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.Footprint;
import dev.heterodyne.hsa.KernelHandles;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Window;
import dev.heterodyne.pacdsp.chip.Routine;
import dev.heterodyne.pacdsp.image.Image;
import dev.heterodyne.pacdsp.run.CheckedLifter;
import dev.heterodyne.pacdsp.run.Code;
import dev.heterodyne.pacdsp.run.Translations;
import dev.heterodyne.pacdsp.text.Disassembler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An image whose variables are in the window, and whose kernels packets can name. */
final class LoadedImage implements Executable {
    /**
     * A kernel as its host knows it and as the chip runs it.
     *
     * @param reported the source lines whose refused accesses have been told of
     */
    record Entry(LoadedImage image, Executable.Kernel symbol, Routine routine, Set<String> reported) {}

    private final Driver driver;
    private final Image image;
    private final LoadedProgram data;
    private final Code code;
    private final List<Executable.Kernel> kernels = new ArrayList<>();
    private final Map<String, LoadedKernel> watched = new HashMap<>();
    private List<LaunchProfile.Row> listing = List.of();

    LoadedImage(Driver driver, Image image) throws BadCodeException, OutOfGuestMemoryException {
        this.driver = driver;
        this.image = image;
        driver.info.requireRoom(image.data());
        Window window = Window.open();
        data = driver.engine.load(image.data());
        Map<Variable, Long> addresses = new HashMap<>();
        for (Variable variable : image.data().variables()) {
            long address = data.regionOf(variable).base();
            addresses.put(variable, address);
            if (!window.holds(address)) {
                data.close();
                throw new BadCodeException("the 4 GiB window has no room for variable " + variable);
            }
        }
        code = new Code(image, addresses);
        var translations = new Translations(code, driver.options.tier(), driver.profiler != null);
        for (var kernel : image.kernels()) {
            var routine = new Routine(kernel, code, translations, driver.timing);
            var symbol = new Executable.Kernel(
                    kernel.name(),
                    KernelHandles.next(),
                    kernel.kernargBytes(),
                    kernel.groupBytes(),
                    Math.clamp((long) kernel.stackBytes() + kernel.itemBytes(), 0, Integer.MAX_VALUE),
                    isWatched(routine) ? Footprint.NONE : routine.footprint);
            kernels.add(symbol);
            driver.kernels.put(symbol.handle(), new Entry(this, symbol, routine, ConcurrentHashMap.newKeySet()));
        }
    }

    /** Unoptimised code needs more stack than the program will, so a checked kernel is not held to the local memory. */
    private boolean isWatched(Routine routine) {
        return driver.options.tool() != null && routine.kernel.isCheckable();
    }

    /** The kernel as it is lifted for the checkers, or null if it is to run on the chip. */
    synchronized @Nullable LoadedKernel watched(Entry entry) throws OutOfGuestMemoryException {
        String name = entry.symbol().name();
        if (isWatched(entry.routine()) && !watched.containsKey(name)) {
            Function lifted = CheckedLifter.lift(
                    code, entry.routine().kernel, Window.open().base());
            watched.put(name, data.add(lifted));
        }
        return watched.get(name);
    }

    synchronized List<LaunchProfile.Row> listing() {
        listing = listing.isEmpty() ? Disassembler.listing(image) : listing;
        return listing;
    }

    /** The message of the variable at a host address, if it is there to report a misused built-in. */
    @Nullable
    String misuseAt(long address) {
        for (Variable variable : image.data().variables()) {
            if (data.regionOf(variable).base() == address) {
                return Misuse.messageIn(variable);
            }
        }
        return null;
    }

    @Override
    public List<Executable.Kernel> kernels() {
        return List.copyOf(kernels);
    }

    @Override
    public List<List<String>> notes() {
        return image.data().notes();
    }

    @Override
    public void close() {
        for (Executable.Kernel kernel : kernels) {
            driver.kernels.remove(kernel.handle());
        }
        data.close();
    }
}
