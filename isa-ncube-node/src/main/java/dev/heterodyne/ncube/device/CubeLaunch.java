package dev.heterodyne.ncube.device;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.memory.Iommu;
import dev.heterodyne.ncube.cube.Accounts;
import dev.heterodyne.ncube.cube.Crew;
import dev.heterodyne.ncube.cube.CubeModel;
import dev.heterodyne.ncube.cube.Resume;
import dev.heterodyne.ncube.cube.Scheduler;
import dev.heterodyne.ncube.dsm.AtomicRequest;
import dev.heterodyne.ncube.dsm.Messenger;
import dev.heterodyne.ncube.dsm.NodePages;
import dev.heterodyne.ncube.dsm.Protocol;
import dev.heterodyne.ncube.dsm.Refused;
import dev.heterodyne.ncube.node.Node;
import dev.heterodyne.ncube.node.NodeFault;
import dev.heterodyne.ncube.node.Stop;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One launch in virtual time. The dispatch spreads from node 0 down a tree, and word of the end comes back up it. */
final class CubeLaunch implements AutoCloseable {
    private final CubeModel model;
    private final Dispatch dispatch;
    private final @Nullable LaunchProfile profile;
    private final Scheduler scheduler;
    private final Accounts accounts;
    private final Messenger messenger;
    private final Protocol protocol;
    private final List<GroupRunner> runners = new ArrayList<>();

    /** By node: how many of itself and its children in the tree have yet to finish. */
    private final int[] unfinished;

    private @Nullable String failure;

    CubeLaunch(CubeModel model, Dispatch dispatch, @Nullable LaunchProfile profile) {
        this.model = model;
        this.dispatch = dispatch;
        this.profile = profile;
        scheduler = new Scheduler(model);
        accounts = new Accounts(model, profile);
        messenger = new Messenger(model, scheduler.events, accounts);
        protocol = new Protocol(model, messenger, profile);
        unfinished = new int[(int) Math.min(model.nodes(), dispatch.groups)];
    }

    /** Any thread may call this. */
    void stop() {
        scheduler.stop();
    }

    /** Returns what went wrong, in words that follow the kernel's name, or null. */
    @Nullable
    String run(Iommu iommu, Consumer<Refused> refusals, int threads) {
        int nodes = unfinished.length;
        if (nodes == 0) {
            return null;
        }
        // Neighbouring groups tend to use the same pages, so each node gets one stretch.
        long each = dispatch.groups / nodes;
        long longer = dispatch.groups % nodes;
        for (int node = 0; node < nodes; node++) {
            var pages = new NodePages(dispatch.kernel.program().machine, node, model, iommu, refusals);
            if (profile != null) {
                pages.modelTlb(model.tlbEntries());
            }
            long first = node * each + Math.min(node, longer);
            runners.add(new GroupRunner(pages, dispatch, first, first + each + (node < longer ? 1 : 0)));
        }
        start(0);
        try (var crew = new Crew(threads, nodes)) {
            scheduler.run(
                    round ->
                            crew.run(round, resume -> runners.get(resume.node()).turn(resume)),
                    (_, node) -> serve(runners.get(node)));
        }
        if (profile != null) {
            for (GroupRunner runner : runners) {
                runner.pages.countWalks(profile);
            }
            profile.unit = "node";
            profile.cycles = model.cycleAt(scheduler.events.now());
            profile.at(Location.UNKNOWN).add(Counter.INSTRUCTIONS, scheduler.instructions());
        }
        return failure != null || unfinished[0] == 0 ? failure : "was stopped" + whereabouts();
    }

    private String whereabouts() {
        return runners.stream()
                .filter(runner -> runner.node.sourceLine().isKnown())
                .findFirst()
                .map(CubeLaunch::place)
                .orElse("");
    }

    private static String place(GroupRunner runner) {
        return " at " + runner.node.sourceLine() + ", in work-group " + runner.group() + " on node " + runner.node.id;
    }

    private void start(int node) {
        unfinished[node] = 1;
        long time = scheduler.events.now();
        for (int bit = Integer.highestOneBit(node == 0 ? unfinished.length : Integer.lowestOneBit(node) / 2);
                bit > 0;
                bit /= 2) {
            int child = node + bit;
            if (child < unfinished.length) {
                unfinished[node]++;
                messenger.send(Location.UNKNOWN, node, child, dispatch.bytes(), () -> start(child));
                time += model.sendTime();
            }
        }
        accounts.answered(node, 0, time, 0);
        scheduler.resume(new Resume(node, model.cycleAt(time)));
    }

    private void finish(int node) {
        if (--unfinished[node] == 0 && node > 0) {
            int parent = node - Integer.lowestOneBit(node);
            messenger.send(Location.UNKNOWN, node, parent, 0, () -> finish(parent));
        }
    }

    private void serve(GroupRunner runner) {
        Node node = runner.node;
        long askedAt = scheduler.events.now();
        Runnable goOn = () -> {
            accounts.answered(node.id, askedAt, scheduler.events.now(), 0);
            scheduler.resume(new Resume(node.id, model.cycleAt(scheduler.events.now())));
        };
        try {
            if (runner.stop == Stop.PAGE_MISSING) {
                protocol.fetch(runner.pages, goOn);
            } else if (runner.stop == Stop.TRAP) {
                serveTrap(runner, goOn);
            } else {
                throw new NodeFault(runner.stop == Stop.FAULT ? node.fault() : "it called exit");
            }
        } catch (NodeFault fault) {
            failure = "failed" + place(runner) + ": " + fault.getMessage();
            scheduler.stop();
        }
    }

    private void serveTrap(GroupRunner runner, Runnable goOn) {
        Node node = runner.node;
        switch (node.trap()) {
            case KernelConvention.TRAP_DONE -> {
                accounts.exited(node.id, scheduler.events.now());
                protocol.release(runner.pages, () -> finish(node.id));
            }
            case KernelConvention.TRAP_FENCE -> ordered(runner, node.argument(0), Runnable::run, goOn);
            case KernelConvention.TRAP_ATOMIC_32, KernelConvention.TRAP_ATOMIC_64 -> {
                AtomicRequest request = atomicOf(node);
                ordered(runner, node.argument(2), then -> protocol.atomic(runner.pages, request, then), goOn);
            }
            default -> throw new NodeFault("a kernel has no trap " + node.trap());
        }
    }

    /** Does something after the release and before the acquire that its flags ask for. */
    private void ordered(GroupRunner runner, int flags, Consumer<Runnable> action, Runnable goOn) {
        Runnable after = (flags & KernelConvention.ACQUIRES) == 0 ? goOn : () -> protocol.acquire(runner.pages, goOn);
        if ((flags & KernelConvention.RELEASES) == 0) {
            action.accept(after);
        } else {
            protocol.release(runner.pages, () -> action.accept(after));
        }
    }

    private static AtomicRequest atomicOf(Node node) {
        int kind = node.argument(1);
        if (kind < 0 || kind >= KernelConvention.ATOMICS.size()) {
            throw new NodeFault("there is no atomic operation " + kind);
        }
        boolean wide = node.trap() == KernelConvention.TRAP_ATOMIC_64;
        return new AtomicRequest(
                KernelConvention.ATOMICS.get(kind),
                wide ? Type.I64 : Type.I32,
                node.argument(0),
                wide ? longArgument(node, 3) : node.argument(3),
                wide ? longArgument(node, 5) : node.argument(4));
    }

    private static long longArgument(Node node, int index) {
        return (long) node.argument(index + 1) << Integer.SIZE | Integer.toUnsignedLong(node.argument(index));
    }

    @Override
    public void close() {
        runners.forEach(runner -> runner.pages.close());
    }
}
