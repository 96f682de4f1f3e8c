package dev.heterodyne.analysis.profile;

import dev.heterodyne.analysis.report.ProcessFile;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.PlatformDescription;
import dev.heterodyne.hsa.SourceLines;
import dev.heterodyne.hsa.profile.CommandClock;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.Counts;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.hsa.profile.Profiler;
import dev.heterodyne.interconnect.Bus;
import dev.heterodyne.interconnect.LinkCost;
import dev.heterodyne.interconnect.VirtualTime;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** Keeps one process's modelled clock, and writes each command to the run's directory as it ends. */
@SuppressWarnings("EnumOrdinal") // The file is read by the build that wrote it.
public final class Recorder implements Profiler, CommandClock {
    private static final List<Counter> COUNTERS = List.of(Counter.values());

    /** A launch that the runtime has announced. */
    private static final class Announced {
        final int queue;
        final long readyAt;
        final SourceLines sources;
        long start;
        long end;
        String agent = "";

        Announced(int queue, long readyAt, SourceLines sources) {
            this.queue = queue;
            this.readyAt = readyAt;
            this.sources = sources;
            start = readyAt;
            end = readyAt;
        }
    }

    /** A kernel that has been written of. */
    private record Known(
            int number, List<LaunchProfile.Row> listing, Map<Location, Integer> places, Set<String> files) {}

    private final ProcessFile out;
    private final Bus bus;
    private final int hostMegahertz;
    private final Map<Long, Announced> announced = new HashMap<>();
    private final Map<String, Long> agentsFreeAt = new HashMap<>();

    /** By device and name, the latest kernel of that name. */
    private final Map<List<String>, Known> known = new HashMap<>();

    private int kernels;
    private int places;

    /** A child kernel has no announcement of its own, and comes from the same source as its parent. */
    private SourceLines latestSources = SourceLines.ofFiles();

    private long hostTime;

    /** The CPU has been running since then, which is not yet written. */
    private long hostStart;

    public Recorder(Path directory, PlatformDescription platform) {
        out = new ProcessFile(directory);
        hostMegahertz = (int) platform.hostParameter("clockMegahertz");
        bus = new Bus(new LinkCost(
                VirtualTime.ofMicroseconds(platform.hostParameter("busLatencyNanoseconds") / 1e3),
                (double) VirtualTime.MICROSECOND / platform.hostParameter("busMegabytesPerSecond")));
    }

    @Override
    public synchronized long hostTime() {
        return hostTime;
    }

    @Override
    public synchronized void hostSaw(long time) {
        if (time > hostTime) {
            if (hostTime > hostStart) {
                out.add(Tag.HOST).add(hostStart).add(hostTime).endLine();
                out.flush();
            }
            hostTime = time;
            hostStart = time;
        }
    }

    @Override
    public synchronized void hostRan(long cycles) {
        hostTime += VirtualTime.ofCycles(cycles, hostMegahertz);
    }

    @Override
    public synchronized void dispatching(long kernargAddress, int queue, long readyAt, SourceLines sources) {
        announced.put(kernargAddress, new Announced(queue, readyAt, sources));
    }

    @Override
    public synchronized Interval dispatched(long kernargAddress, boolean hadChildren) {
        Announced launch = Objects.requireNonNull(announced.remove(kernargAddress));
        return new Interval(
                launch.start,
                launch.end,
                hadChildren ? agentsFreeAt.getOrDefault(launch.agent, launch.end) : launch.end);
    }

    @Override
    public synchronized Interval transfer(String command, int queue, long readyAt, long bytes) {
        long busy = bus.busyTime();
        long end = bus.transfer(readyAt, bytes);
        long start = end - (bus.busyTime() - busy);
        out.add(Tag.TRANSFER)
                .add(command)
                .add(queue)
                .add(start)
                .add(end)
                .add(bytes)
                .endLine();
        out.flush();
        return new Interval(start, end, end);
    }

    /** An agent runs one launch at a time. */
    @Override
    public synchronized void launched(AgentInfo agent, long kernargAddress, LaunchProfile launch) {
        Announced command = announced.get(kernargAddress);
        if (command == null) {
            command = new Announced(0, 0, latestSources);
        }
        latestSources = command.sources;
        command.agent = agent.id();
        command.start = Math.max(command.readyAt, agentsFreeAt.getOrDefault(agent.id(), 0L));
        command.end = command.start + VirtualTime.ofCycles(launch.cycles, agent.clockMegahertz());
        agentsFreeAt.put(agent.id(), command.end);

        Known kernel = introduce(agent, launch, command.sources);
        out.add(Tag.LAUNCH)
                .add(kernel.number())
                .add(command.queue)
                .add(command.start)
                .add(command.end)
                .add(launch.cycles)
                .add(launch.bottleneck);
        launch.figures.forEach((key, figure) -> out.add(key).add(figure));
        out.endLine();
        launch.lines.forEach(
                (line, counts) -> write(Objects.requireNonNull(kernel.places().get(line)), counts));
        writeUnits(launch);
        out.flush();
    }

    @SuppressWarnings("ReferenceEquality")
    private Known introduce(AgentInfo agent, LaunchProfile launch, SourceLines sources) {
        List<String> key = List.of(agent.id(), launch.kernel);
        Known kernel = known.get(key);
        if (kernel == null
                || (kernel.listing() != launch.listing && !kernel.listing().equals(launch.listing))) {
            kernel = new Known(kernels++, launch.listing, new HashMap<>(), new HashSet<>());
            known.put(key, kernel);
            out.add(Tag.KERNEL)
                    .add(launch.kernel)
                    .add(agent.id())
                    .add(agent.clockMegahertz())
                    .add(launch.unit)
                    .endLine();
            out.add(Tag.LISTING).add(kernel.number());
            launch.listing.forEach(row ->
                    out.add(row.location().file()).add(row.location().line()).add(row.text()));
            out.endLine();
        }
        for (Location line : launch.lines.keySet()) {
            if (kernel.places().putIfAbsent(line, places) == null) {
                places++;
                out.add(Tag.PLACE)
                        .add(kernel.number())
                        .add(line.file())
                        .add(line.line())
                        .endLine();
                if (line.isKnown() && kernel.files().add(line.file())) {
                    out.add(Tag.SOURCE).add(kernel.number()).add(line.file());
                    sources.linesOf(line.file()).forEach(out::add);
                    out.endLine();
                }
            }
        }
        return kernel;
    }

    private void write(int place, Counts counts) {
        out.add(Tag.COUNTS).add(place);
        for (Counter counter : COUNTERS) {
            if (counts.get(counter) != 0) {
                out.add(counter.ordinal()).add(counts.get(counter));
            }
        }
        out.endLine();
    }

    private void writeUnits(LaunchProfile launch) {
        write(Tag.ACTIVITIES, launch.activities, times -> {
            for (LaunchProfile.Activity activity : LaunchProfile.Activity.values()) {
                out.add(times.getOrDefault(activity, 0L));
            }
        });
        write(
                Tag.SPANS,
                launch.spans,
                span -> out.add(span.unit())
                        .add(span.activity().ordinal())
                        .add(span.start())
                        .add(span.end()));
        write(
                Tag.MESSAGES,
                launch.messages,
                message -> out.add(message.from())
                        .add(message.to())
                        .add(message.bytes())
                        .add(message.sent())
                        .add(message.arrived()));
        write(Tag.SENT, launch.bytesSent.entrySet(), this::writePair);
        write(Tag.LINKS, launch.linkBytes.entrySet(), this::writePair);
    }

    private void writePair(Map.Entry<LaunchProfile.Pair, Long> bytes) {
        out.add(bytes.getKey().from()).add(bytes.getKey().to()).add(bytes.getValue());
    }

    private <T> void write(Tag tag, Collection<T> items, Consumer<T> writer) {
        if (!items.isEmpty()) {
            out.add(tag);
            items.forEach(writer);
            out.endLine();
        }
    }
}
