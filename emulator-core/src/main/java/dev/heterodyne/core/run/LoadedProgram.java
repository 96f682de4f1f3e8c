package dev.heterodyne.core.run;

import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.launch.GuestMemory;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Region;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A program whose global and read-only variables are in memory. */
public final class LoadedProgram implements AutoCloseable {
    private final AddressSpace memory;
    private final Map<Variable, Region> globals = new HashMap<>();
    private final Map<String, LoadedKernel> kernels = new HashMap<>();
    private final Engine engine;
    private final Preparer preparer;
    private volatile boolean closed;

    LoadedProgram(Engine engine, Program program, Preparer preparer) throws OutOfGuestMemoryException {
        this.engine = engine;
        this.preparer = preparer;
        memory = engine.memory();
        try {
            for (Variable variable : program.variables()) {
                globals.put(variable, allocate(variable));
            }
        } catch (OutOfGuestMemoryException noRoom) {
            close();
            throw noRoom;
        }
        for (Program.Relocation relocation : program.relocations()) {
            Region holder = regionOf(relocation.holder());
            long offset = Objects.checkFromIndexSize(relocation.offset(), Long.BYTES, holder.size());
            GuestMemory.store(
                    Cell.I64,
                    holder.base() + offset,
                    regionOf(relocation.target()).base() + relocation.addend());
        }
        for (Function function : program.functions()) {
            if (function.isKernel()) {
                kernels.put(function.name(), new LoadedKernel(engine, this, function, preparer));
            }
        }
    }

    private Region allocate(Variable variable) throws OutOfGuestMemoryException {
        Region region = variable.space() == Space.READONLY
                ? memory.allocateReadOnly(variable.size(), variable.alignment())
                : memory.allocate(variable.size(), variable.alignment());
        byte[] initializer = variable.initializer();
        if (initializer != null) {
            region.segment().copyFrom(MemorySegment.ofArray(initializer));
        }
        return region;
    }

    /** Throws {@link IllegalArgumentException} if the program has no such kernel. */
    public LoadedKernel kernel(String name) {
        LoadedKernel kernel = kernels.get(name);
        if (kernel == null) {
            throw new IllegalArgumentException("the program has no kernel " + name);
        }
        return kernel;
    }

    /** Loads one more kernel, which may use the program's variables. */
    public LoadedKernel add(Function kernel) {
        return new LoadedKernel(engine, this, kernel, preparer);
    }

    /** Where one of the program's variables is. */
    public Region regionOf(Variable variable) {
        return Objects.requireNonNull(globals.get(variable), variable.name());
    }

    Map<Variable, Region> globals() {
        return globals;
    }

    /** Whether the kernels that are added have to mark their machine instructions. */
    public boolean isMetered() {
        return engine.options().meter() != null;
    }

    boolean isClosed() {
        return closed;
    }

    /** Releases the variables. A launch that is under way keeps them until it ends; a later one is refused. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            for (Region region : globals.values()) {
                memory.release(region);
            }
        }
    }
}
