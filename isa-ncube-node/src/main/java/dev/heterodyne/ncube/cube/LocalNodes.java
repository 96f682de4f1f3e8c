package dev.heterodyne.ncube.cube;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.ncube.link.Image;
import dev.heterodyne.ncube.node.Node;
import dev.heterodyne.ncube.node.NodeFault;
import dev.heterodyne.ncube.node.NodeMachine;
import dev.heterodyne.ncube.node.SystemCalls;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The nodes in this process. One that is never resumed here takes no memory. */
public final class LocalNodes implements Nodes, AutoCloseable {
    private final CubeModel model;
    private final List<String> arguments;
    private final NodeMachine machine;
    private final SystemCalls library;
    private final Crew crew;
    private final @Nullable Traps[] started;

    /**
     * Throws an {@link IllegalArgumentException}, whose message is for the user, if the program does not fit.
     *
     * @param arguments the program's, with its name first
     * @param complaints hears of code that could not be compiled
     */
    public LocalNodes(
            CubeModel model,
            Image image,
            List<String> arguments,
            Terminal terminal,
            int threads,
            Consumer<String> complaints) {
        this.model = model;
        this.arguments = List.copyOf(arguments);
        machine = new NodeMachine(image, model.nodes(), model.memoryBytes(), complaints);
        library = new SystemCalls(terminal.in(), terminal.out(), terminal.err(), model.megahertz() * 1e6);
        crew = new Crew(threads, model.nodes());
        started = new Traps[model.nodes()];
    }

    public NodeMachine machine() {
        return machine;
    }

    private Traps start(int node) {
        Traps traps = started[node];
        if (traps == null) {
            traps = new Traps(machine.newNode(node, arguments), model);
            started[node] = traps;
        }
        return traps;
    }

    @Override
    public List<Burst> run(List<Resume> round) {
        return crew.run(round, resume -> start(resume.node()).turn(resume));
    }

    @Override
    public Served serve(int id) {
        Node node = start(id).node;
        long before = node.cycles;
        try {
            long bytes = library.serve(node);
            return new Served(
                    model.timeOf(node.cycles - before) + (bytes > 0 ? model.io().alone(bytes) : 0), "");
        } catch (NodeFault fault) {
            return new Served(0, fault.getMessage());
        }
    }

    @Override
    public Location site(int node) {
        return start(node).node.sourceLine();
    }

    /** The most memory that any node here has used, in whole pages. */
    public long mostTouchedBytes() {
        return IntStream.range(0, started.length)
                .filter(id -> started[id] != null)
                .mapToLong(machine::touchedBytes)
                .max()
                .orElse(0);
    }

    @Override
    public void close() {
        crew.close();
        library.close();
        machine.close();
    }
}
