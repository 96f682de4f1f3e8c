package dev.heterodyne.hsa;

import dev.heterodyne.hsa.profile.CommandClock;
import dev.heterodyne.memory.AddressSpace;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The emulated computer: agents over one address space.
 *
 * @param cacheDirectory where compiled programs are kept between runs, or null to keep none
 * @param monitor null unless a tool is watching
 * @param clock null unless time is modelled
 */
public record Computer(
        AddressSpace memory,
        List<Agent> agents,
        @Nullable Path cacheDirectory,
        @Nullable Monitor monitor,
        @Nullable CommandClock clock)
        implements AutoCloseable {
    public Computer(AddressSpace memory, List<Agent> agents, @Nullable Path cacheDirectory) {
        this(memory, agents, cacheDirectory, null, null);
    }

    public Computer {
        agents = List.copyOf(agents);
    }

    @Override
    public void close() {
        for (Agent agent : agents) {
            agent.close();
        }
    }
}
