package dev.heterodyne.core.run;

import dev.heterodyne.core.ir.Program;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import java.util.List;

/** Runs programs in one address space. Any number of threads may load programs and launch kernels at once. */
public final class Engine implements AutoCloseable {
    private final AddressSpace memory;
    private final EngineOptions options;
    private final WorkerPool pool;
    private final Warmer warmer = new Warmer();

    public Engine(AddressSpace memory, EngineOptions options) {
        this.memory = memory;
        this.options = options;
        pool = new WorkerPool(options.threads());
    }

    /** Gives a well-formed program's variables their memory. The program is only read, and must not change after. */
    public LoadedProgram load(Program program) throws OutOfGuestMemoryException {
        return new LoadedProgram(this, program, new Preparer(true, options.tool()));
    }

    /** Aborts every launch that is under way, and says where each was. Later launches run as usual. */
    public List<String> interrupt() {
        return pool.interrupt();
    }

    /** Asks the launch with an origin to stop, if it is under way. */
    public void interrupt(Object origin) {
        pool.interrupt(origin);
    }

    /** Aborts what is running and ends the engine's threads. */
    @Override
    public void close() {
        pool.close();
    }

    AddressSpace memory() {
        return memory;
    }

    EngineOptions options() {
        return options;
    }

    Warmer warmer() {
        return warmer;
    }

    WorkerPool pool() {
        return pool;
    }
}
