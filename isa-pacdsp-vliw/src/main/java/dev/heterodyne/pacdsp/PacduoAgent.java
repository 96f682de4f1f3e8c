package dev.heterodyne.pacdsp;

import dev.heterodyne.compiler.Target;
import dev.heterodyne.core.run.EngineOptions;
import dev.heterodyne.hsa.Agent;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.AqlQueue;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.profile.Profiler;
import dev.heterodyne.memory.AddressSpace;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The PACDUO. While it is only listed, it loads no other class of this module. */
public final class PacduoAgent implements Agent {
    private final AddressSpace memory;
    private final AgentInfo info;
    private final EngineOptions options;
    private final @Nullable Profiler profiler;
    private @Nullable Driver driver;

    /** With a profiler, every launch runs in modelled time. */
    public PacduoAgent(AddressSpace memory, AgentInfo info, EngineOptions options, @Nullable Profiler profiler) {
        this.memory = memory;
        this.info = info;
        this.options = options;
        this.profiler = profiler;
    }

    private synchronized Driver driver() {
        if (driver == null) {
            driver = new Driver(memory, info, options, profiler);
        }
        return driver;
    }

    @Override
    public AgentInfo info() {
        return info;
    }

    @Override
    public int hostThreads() {
        return profiler == null ? options.threads() : 1;
    }

    @Override
    public Target target() {
        return driver().target();
    }

    @Override
    public Executable load(byte[] code) throws BadCodeException {
        return driver().load(code);
    }

    @Override
    public AqlQueue createQueue(int packets, Consumer<String> onError) {
        return driver().createQueue(packets, onError);
    }

    private synchronized @Nullable Driver startedDriver() {
        return driver;
    }

    @Override
    public List<String> interrupt() {
        Driver started = startedDriver();
        return started == null ? List.of() : started.interrupt();
    }

    @Override
    public void close() {
        Driver started = startedDriver();
        if (started != null) {
            started.close();
        }
    }
}
