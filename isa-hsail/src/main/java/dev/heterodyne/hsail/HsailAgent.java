package dev.heterodyne.hsail;

import dev.heterodyne.compiler.Target;
import dev.heterodyne.core.run.Engine;
import dev.heterodyne.core.run.EngineOptions;
import dev.heterodyne.hsa.Agent;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.AqlQueue;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.Finalizer;
import dev.heterodyne.hsa.PacketQueue;
import dev.heterodyne.memory.AddressSpace;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;

/** The GPU agent. It lifts BRIG to IR, and runs the kernels that packets name on an engine of its own. */
public final class HsailAgent implements Agent {
    private final AgentInfo info;
    private final int hostThreads;
    private final Engine engine;
    private final Loader loader;
    private final Target target = new HsailTarget();
    private final KernelObjects objects = new KernelObjects();

    /** Weak, since a queue that is open is held by its own thread, and one that is closed needs nothing more. */
    private final Set<AqlQueue> queues = Collections.newSetFromMap(new WeakHashMap<>());

    public HsailAgent(AddressSpace memory, AgentInfo info, EngineOptions options) {
        this.info = info;
        this.hostThreads = options.threads();
        this.engine = new Engine(memory, options);
        this.loader = new Loader(memory, info, engine, objects, options.tool() != null);
    }

    @Override
    public AgentInfo info() {
        return info;
    }

    @Override
    public int hostThreads() {
        return hostThreads;
    }

    @Override
    public Target target() {
        return target;
    }

    @Override
    public Executable load(byte[] code) throws BadCodeException {
        return loader.loadAlone(code);
    }

    @Override
    public Finalizer finalizer() {
        return new HsailFinalizer(loader, new Dispatcher(info, objects), engine);
    }

    @Override
    public synchronized AqlQueue createQueue(int packets, Consumer<String> onError) {
        var queue = new PacketQueue(packets, new Dispatcher(info, objects), onError);
        queues.add(queue);
        return queue;
    }

    @Override
    public List<String> interrupt() {
        return engine.interrupt();
    }

    @Override
    public synchronized void close() {
        for (AqlQueue queue : queues) {
            queue.close();
        }
        engine.close();
    }
}
