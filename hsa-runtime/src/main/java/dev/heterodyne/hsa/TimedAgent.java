package dev.heterodyne.hsa;

import dev.heterodyne.compiler.Target;
import dev.heterodyne.core.run.EngineOptions;
import dev.heterodyne.hsa.profile.Profiler;
import dev.heterodyne.memory.AddressSpace;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The agent of a machine with a clock of its own. While it is only listed, it loads no other class of its module. */
public abstract class TimedAgent implements Agent {
    protected final AddressSpace memory;
    protected final EngineOptions options;
    protected final @Nullable Profiler profiler;

    private final AgentInfo info;
    private volatile @Nullable TimedDriver driver;

    protected TimedAgent(AddressSpace memory, AgentInfo info, EngineOptions options, @Nullable Profiler profiler) {
        this.memory = memory;
        this.info = info;
        this.options = options;
        this.profiler = profiler;
    }

    /** Called once, when the agent is first used. */
    protected abstract TimedDriver start();

    private synchronized TimedDriver driver() {
        TimedDriver started = driver;
        if (started == null) {
            started = start();
            driver = started;
        }
        return started;
    }

    @Override
    public final AgentInfo info() {
        return info;
    }

    @Override
    public int hostThreads() {
        return options.threads();
    }

    @Override
    public final Target target() {
        return driver().target();
    }

    @Override
    public final Executable load(byte[] code) throws BadCodeException {
        return driver().load(code);
    }

    @Override
    public final AqlQueue createQueue(int packets, Consumer<String> onError) {
        return driver().createQueue(packets, onError);
    }

    @Override
    public final List<String> interrupt() {
        TimedDriver started = driver;
        return started == null ? List.of() : started.interrupt();
    }

    @Override
    public final void close() {
        TimedDriver started = driver;
        if (started != null) {
            started.close();
        }
    }
}
