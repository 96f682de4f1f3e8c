package dev.heterodyne.hsail;

import dev.heterodyne.core.run.LoadedKernel;
import dev.heterodyne.core.run.LoadedProgram;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.KernelHandles;
import dev.heterodyne.hsail.lift.Addresses;
import dev.heterodyne.hsail.lift.Lifter;
import dev.heterodyne.hsail.link.Footprint;
import dev.heterodyne.hsail.link.Linkage;
import dev.heterodyne.hsail.model.Linkable;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Linked modules that are loaded. */
final class HsailExecutable implements Executable, Addresses {
    private final Linkage linkage;
    private final LoadedProgram loaded;
    private final Statics statics;
    private final KernelObjects objects;
    private final @Nullable ToLongFunction<String> externals;
    private final List<Kernel> kernels = new ArrayList<>();
    private final Map<Routine, Long> handles = new HashMap<>();
    private List<List<String>> notes;

    HsailExecutable(
            Linkage linkage, Statics statics, KernelObjects objects, @Nullable ToLongFunction<String> externals) {
        this.linkage = linkage;
        this.statics = statics;
        this.objects = objects;
        this.externals = externals;
        loaded = statics.program();
        notes = linkage.notes();
        for (Footprint footprint : linkage.kernels()) {
            var kernel = new KernelCode(this, linkage.nameOf(footprint.kernel()), footprint);
            objects.add(kernel);
            kernels.add(kernel.symbol());
            handles.put(footprint.kernel(), kernel.symbol().handle());
        }
        for (Routine function : linkage.indirectFunctions()) {
            handles.put(function, KernelHandles.next());
        }
    }

    LoadedKernel lift(Footprint kernel, int stackBytes) {
        return loaded.add(Lifter.lift(linkage, kernel, this, stackBytes, loaded.isMetered()));
    }

    /** A variable's address, or a routine's handle. */
    long valueOf(Linkable definition) {
        return definition instanceof Routine routine
                ? handle(routine)
                : loaded.regionOf(Objects.requireNonNull(linkage.variable(definition)))
                        .base();
    }

    @Override
    public long external(Symbol declaration) {
        return Objects.requireNonNull(externals).applyAsLong(declaration.name());
    }

    @Override
    public long handle(Routine routine) {
        return Objects.requireNonNull(handles.get(routine));
    }

    @Override
    public List<Kernel> kernels() {
        return Collections.unmodifiableList(kernels);
    }

    void setNotes(List<List<String>> rows) {
        notes = rows;
    }

    @Override
    public List<List<String>> notes() {
        return notes;
    }

    @Override
    public void close() {
        for (Kernel kernel : kernels) {
            objects.remove(kernel);
        }
        statics.close();
    }
}
