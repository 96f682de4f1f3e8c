package dev.heterodyne.hsail;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.run.LoadedProgram;
import dev.heterodyne.hsa.Executable;
import java.util.ArrayList;
import java.util.List;

/** A module that is loaded. */
final class HsailExecutable implements Executable {
    private final LoadedProgram loaded;
    private final KernelObjects objects;
    private final List<Kernel> kernels;
    private final List<List<String>> notes;

    HsailExecutable(Program program, LoadedProgram loaded, KernelObjects objects) {
        this.loaded = loaded;
        this.objects = objects;
        List<Kernel> added = new ArrayList<>();
        for (Function function : program.functions()) {
            if (function.isKernel()) {
                added.add(objects.add(function.name(), loaded.kernel(function.name())));
            }
        }
        kernels = List.copyOf(added);
        notes = List.copyOf(program.notes());
    }

    @Override
    public List<Kernel> kernels() {
        return kernels;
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
        loaded.close();
    }
}
