package dev.heterodyne.analysis.check;

import dev.heterodyne.analysis.finding.Checker;
import dev.heterodyne.analysis.finding.Finding;
import dev.heterodyne.analysis.finding.Findings;
import dev.heterodyne.analysis.finding.Kind;
import dev.heterodyne.analysis.finding.Place;
import dev.heterodyne.analysis.finding.Sink;
import dev.heterodyne.analysis.race.History;
import dev.heterodyne.analysis.race.Order;
import dev.heterodyne.analysis.race.Races;
import dev.heterodyne.analysis.shadow.Poison;
import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.launch.Tool;
import dev.heterodyne.core.launch.Worker;
import dev.heterodyne.hsa.CpuCode;
import dev.heterodyne.hsa.CpuMonitor;
import dev.heterodyne.hsa.Moment;
import dev.heterodyne.hsa.Monitor;
import dev.heterodyne.hsa.SourceLines;
import dev.heterodyne.hsa.Timeline;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Every checker of one process. The engine and the OpenCL runtime both report to it. Thread-safe. */
public final class Check implements Tool, Monitor {
    final Findings findings;
    final Poison poison = new Poison();
    final History history;
    final Allocations memory = new Allocations();

    private final Timeline timeline = new Timeline();
    final Turns turns = new Turns();

    private record Announced(Dispatch dispatch, long turn) {}

    private final Map<Long, Announced> dispatches = new ConcurrentHashMap<>();

    /** The last launch that nothing was said of. Such launches are taken to follow one another. */
    private Moment unannounced = Moment.START;

    /** Null unless the program runs on an emulated CPU whose accesses matter. */
    private volatile @Nullable CpuCheck cpu;

    public Check(Set<Checker> checkers, Sink sink) {
        findings = new Findings(checkers, sink);
        history = new History(findings);
    }

    @Override
    public Watcher instrument(Function kernel, Layout layout) {
        new Instrumenter(kernel, layout, findings).run();
        return new KernelWatcher(kernel.name(), List.copyOf(layout.extents()));
    }

    private final class KernelWatcher implements Watcher {
        private final String kernel;
        private final List<Layout.Extent> extents;

        KernelWatcher(String kernel, List<Layout.Extent> extents) {
            this.kernel = kernel;
            this.extents = extents;
        }

        @Override
        public Observation begin(Worker worker, Runnable giveWay) {
            Announced found = dispatches.remove(worker.launch().kernargAddress);
            Announced launch = found == null ? new Announced(unannounced(), turns.take()) : found;
            turns.await(launch.turn());

            return new LaunchCheck(
                    Check.this,
                    new LaunchCheck.Subject(kernel, extents, launch.dispatch(), launch.turn(), giveWay),
                    worker,
                    null);
        }
    }

    @Override
    public Glimpse glimpse(String kernel, long kernargAddress) {
        Announced found = dispatches.remove(kernargAddress);
        Announced launch = found == null ? new Announced(unannounced(), turns.take()) : found;
        turns.await(launch.turn());
        // It cannot say when it is waiting for another launch.
        giveUp(launch.turn());
        return new UnseenLaunch(this, kernel, launch.dispatch());
    }

    private synchronized Dispatch unannounced() {
        unannounced = timeline.after(unannounced);
        return new Dispatch(unannounced, List.of(), SourceLines.ofFiles(), 0, false);
    }

    @Override
    public Timeline timeline() {
        return timeline;
    }

    @Override
    public @Nullable CpuMonitor watch(Machine machine, CpuCode code) {
        if (!findings.wants(Checker.RACES) && !findings.wants(Checker.UNINITIALIZED)) {
            return null;
        }
        var watcher = new CpuCheck(this, code);
        cpu = watcher;
        machine.observe(watcher, true);
        return watcher;
    }

    /** Comes before a kernel's atomic write whose scope includes the CPU. */
    void beforeWriteToCpu(long address) {
        CpuCheck watcher = cpu;
        if (watcher != null) {
            watcher.awaitWriteAt(address);
        }
    }

    /** A launch that seems to be waiting lets others run, and the CPU. */
    void giveUp(long turn) {
        turns.end(turn);
        CpuCheck watcher = cpu;
        if (watcher != null) {
            watcher.runBeside();
        }
    }

    @Override
    public void allocated(long base, long size, Contents contents) {
        memory.add(base, size, contents == Contents.SHARED);
        if (contents == Contents.UNINITIALIZED && findings.wants(Checker.UNINITIALIZED)) {
            poison.fill(base, size, true);
        }
    }

    @Override
    public void released(long base, long size) {
        memory.remove(base, size);
        poison.fill(base, size, false);
        history.forget(base, size);
    }

    @Override
    public void mapped(long address, long bytes, boolean forWriting) {
        memory.map(new Allocations.Mapping(address, bytes, forWriting));
    }

    @Override
    public void unmapped(long address) {
        memory.unmap(address);
    }

    @Override
    public long writerOf(long address) {
        return history.writerOf(address);
    }

    @Override
    public void dispatching(long kernargAddress, Dispatch dispatch) {
        dispatches.put(kernargAddress, new Announced(dispatch, turns.take()));
    }

    @Override
    public void read(Moment moment, String command, long address, long bytes) {
        accessFromHost(moment, command, false, address, bytes);
    }

    @Override
    public void wrote(Moment moment, String command, long address, long bytes) {
        accessFromHost(moment, command, true, address, bytes);
        poison.fill(address, bytes, false);
    }

    @Override
    public void leftToHost(Moment moment, String command, long address, long bytes) {
        accessFromHost(moment, command, true, address, bytes);
        if (cpu == null) {
            poison.fill(address, bytes, false);
        }
    }

    @Override
    public void copied(Moment moment, String command, long from, long to, long bytes) {
        accessFromHost(moment, command, false, from, bytes);
        accessFromHost(moment, command, true, to, bytes);
        if (memory.holdsPoison(to)) {
            poison.copy(from, to, bytes);
        }
    }

    /** The rows of one rectangular command come one after another, and share one place in time. */
    private record HostCommand(Moment moment, Races races) {}

    private static final ThreadLocal<@Nullable HostCommand> LAST_COMMAND = new ThreadLocal<>();

    private void accessFromHost(Moment moment, String command, boolean writes, long address, long bytes) {
        if (!findings.wants(Checker.RACES)) {
            return;
        }
        HostCommand current = LAST_COMMAND.get();
        if (current == null || current.moment() != moment) {
            long turn = turns.take();
            turns.await(turn);
            turns.end(turn);
            Order order = new Order(history, moment, null);
            order.startGroup();
            current = new HostCommand(moment, new Races(history, order));
            LAST_COMMAND.set(current);
        }
        current.races()
                .access(
                        history.originOf(Place.onHost(command), writes, null),
                        false,
                        address,
                        bytes,
                        memory::describe,
                        false);
        findings.flush();
    }

    @Override
    public void refused(String call, String rule) {
        findings.add(new Finding(Kind.API_ERROR, rule, Place.onHost(call), null));
        findings.flush();
    }

    @Override
    public void holds(String kind, int count) {
        findings.set(new Finding(Kind.LEAK, kind + " never released", Place.onHost(kind), null), count);
    }
}
