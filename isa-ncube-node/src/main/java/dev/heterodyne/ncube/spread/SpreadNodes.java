package dev.heterodyne.ncube.spread;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.ncube.cube.Burst;
import dev.heterodyne.ncube.cube.Nodes;
import dev.heterodyne.ncube.cube.Resume;
import dev.heterodyne.ncube.cube.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** All nodes as the first process sees them: its own share, and those of the {@link Worker}s. */
public final class SpreadNodes implements Nodes {
    private final Mpich processes;
    private final int nodes;
    private final Nodes own;
    private final Terminal terminal;

    /** Sends the workers the program. */
    public SpreadNodes(Mpich processes, byte[] image, int nodes, Nodes own, Terminal terminal) {
        this.processes = processes;
        this.nodes = nodes;
        this.own = own;
        this.terminal = terminal;
        tellAll(processes, new Parcel(Parcel.Order.LOAD).put(image));
    }

    /** Lets the workers end, whether or not they have had a program. */
    public static void dismiss(Mpich processes) {
        tellAll(processes, new Parcel(Parcel.Order.END));
    }

    private static void tellAll(Mpich processes, Parcel parcel) {
        for (int process = 1; process < processes.size(); process++) {
            processes.send(process, parcel.toBytes());
        }
    }

    private int processOf(int node) {
        return (int) ((long) node * processes.size() / nodes);
    }

    @Override
    public List<Burst> run(List<Resume> round) {
        List<List<Resume>> shares = new ArrayList<>();
        for (int process = 0; process < processes.size(); process++) {
            shares.add(new ArrayList<>());
        }
        round.forEach(resume -> shares.get(processOf(resume.node())).add(resume));
        for (int process = 1; process < shares.size(); process++) {
            if (!shares.get(process).isEmpty()) {
                processes.send(
                        process,
                        new Parcel(Parcel.Order.RUN)
                                .putResumes(shares.get(process))
                                .toBytes());
            }
        }
        List<Burst> bursts = new ArrayList<>(own.run(shares.getFirst()));
        for (int process = 1; process < shares.size(); process++) {
            if (!shares.get(process).isEmpty()) {
                bursts.addAll(new Parcel(processes.receive(process)).getBursts());
            }
        }
        return bursts;
    }

    @Override
    public Served serve(int node) {
        if (processOf(node) == 0) {
            return own.serve(node);
        }
        Parcel answer = ask(Parcel.Order.SERVE, node);
        try {
            terminal.out().write(answer.getBytes());
            terminal.err().write(answer.getBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Served(answer.getLong(), answer.getText());
    }

    @Override
    public Location site(int node) {
        return processOf(node) == 0
                ? own.site(node)
                : ask(Parcel.Order.SITE, node).getLocation();
    }

    private Parcel ask(Parcel.Order order, int node) {
        processes.send(processOf(node), new Parcel(order).put(node).toBytes());
        return new Parcel(processes.receive(processOf(node)));
    }
}
