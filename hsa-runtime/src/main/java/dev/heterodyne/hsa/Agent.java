package dev.heterodyne.hsa;

import dev.heterodyne.compiler.Target;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A device of the emulated computer. It runs its own machine code, on packets that it takes from queues. */
public interface Agent extends AutoCloseable {
    AgentInfo info();

    /** How many of the host's threads it may keep busy. */
    int hostThreads();

    /** The code generator whose output {@link #load} takes. */
    Target target();

    Executable load(byte[] code) throws BadCodeException;

    /**
     * Makes a queue that this agent serves.
     *
     * @param onError hears why a packet failed, after which the queue takes no more
     */
    AqlQueue createQueue(int packets, Consumer<String> onError);

    /** Null unless it runs HSAIL. */
    default @Nullable Finalizer finalizer() {
        return null;
    }

    /** Stops whatever is running, and says where each running kernel was. */
    List<String> interrupt();

    @Override
    void close();
}
