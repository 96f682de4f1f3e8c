package dev.heterodyne.ncube.cube;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.LaunchProfile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a program on every node. */
public final class Cube {
    private static final int EXIT_TIMEOUT = 124;

    private final CubeModel model;
    private final Nodes nodes;
    private final @Nullable LaunchProfile profile;
    private final Scheduler scheduler;
    private final Accounts accounts;
    private final MessageKernel kernel;
    private final Collectives collectives = new Collectives();
    private volatile boolean timedOut;
    private long lastExit;

    /** @param profile is filled in, unless it is null */
    public Cube(CubeModel model, Nodes nodes, @Nullable LaunchProfile profile) {
        this.model = model;
        this.nodes = nodes;
        this.profile = profile;
        scheduler = new Scheduler(model);
        accounts = new Accounts(model, profile);
        kernel = new MessageKernel(model, scheduler, accounts);
    }

    /** Makes {@link #run} return soon, and say where the nodes were. Any thread may call it. */
    public void timeOut() {
        timedOut = true;
        scheduler.stop();
    }

    public Outcome run() {
        for (int node = 0; node < model.nodes(); node++) {
            scheduler.resume(new Resume(node, 0));
        }
        try {
            scheduler.run(nodes::run, this::serve);
            requireCleanEnd();
            return outcome(Outcome.Ending.EXITED, programStatus(0), "", lastExit);
        } catch (RunFailure failure) {
            // What follows from a node's having given up ends with that node's status.
            int status = failure.ending == Outcome.Ending.NODE_FAILED || failure.ending == Outcome.Ending.TIMEOUT
                    ? failure.status
                    : programStatus(failure.status);
            return outcome(failure.ending, status, String.valueOf(failure.getMessage()), scheduler.events.now());
        }
    }

    private void serve(Call call, int node) {
        Station station = kernel.stations.get(node);
        switch (call.kind()) {
            case SEND -> kernel.send(station, call);
            case POST -> kernel.post(station, call);
            case ANNOUNCE -> collectives.announce(node, call);
            case AWAIT -> kernel.await(station, call);
            case PROBE -> kernel.probe(station, call);
            case CANCEL -> kernel.cancel(station, call);
            case DRAIN -> kernel.drain(station, call);
            case SERVICE -> serveLibrary(station, call);
            case EXIT -> {
                station.exit = call;
                lastExit = scheduler.events.now();
                accounts.exited(node, lastExit);
            }
            case FAIL -> throw Reports.failure(node, call, call.text(), call.words()[0]);
        }
    }

    private void serveLibrary(Station station, Call call) {
        Nodes.Served served = nodes.serve(station.node);
        if (!served.fault().isEmpty()) {
            var placed = new Call(call.kind(), call.cycle(), nodes.site(station.node), "", call.words(), call.data());
            throw Reports.failure(station.node, placed, served.fault(), RunFailure.USUAL_STATUS);
        }
        station.waitsIn = call;
        kernel.answer(station, served.time(), null, List.of());
    }

    private void requireCleanEnd() {
        var waits = new Waits(kernel.stations, nodes::site);
        if (timedOut) {
            throw new RunFailure(
                    Outcome.Ending.TIMEOUT, "timeout: the run was stopped" + waits.everyone(), EXIT_TIMEOUT);
        }
        if (kernel.stations.stream().anyMatch(station -> station.exit == null)) {
            throw new RunFailure(Outcome.Ending.DEADLOCK, waits.deadlock());
        }
        if (programStatus(0) != 0) {
            return;
        }
        collectives.requireComplete();
        List<Message> left = kernel.stations.stream()
                .flatMap(station -> station.mailbox.messages().stream())
                .toList();
        if (!left.isEmpty()) {
            throw Reports.unreceived(left);
        }
    }

    /** The status of the lowest node that has ended with one other than zero. */
    private int programStatus(int otherwise) {
        for (Station station : kernel.stations) {
            if (station.exit != null && (station.exit.words()[0] & 0xff) != 0) {
                return station.exit.words()[0];
            }
        }
        return otherwise;
    }

    private Outcome outcome(Outcome.Ending ending, int status, String report, long time) {
        long instructions = scheduler.instructions();
        if (profile != null) {
            profile.unit = "node";
            profile.cycles = model.cycleAt(time);
            profile.at(Location.UNKNOWN).add(Counter.INSTRUCTIONS, instructions);
        }
        return new Outcome(ending, status & 0xff, report, time, instructions, accounts.messages(), accounts.bytes());
    }
}
