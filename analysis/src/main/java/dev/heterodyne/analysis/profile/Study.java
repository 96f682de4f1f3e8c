package dev.heterodyne.analysis.profile;

import dev.heterodyne.analysis.report.ProcessFile;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.interconnect.VirtualTime;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a run has cost so far. Its processes are put one after another. Whoever reads or changes it holds its lock. */
public final class Study {
    /** What the parallelizer said of a loop. */
    public record Verdict(int line, boolean parallel, String reason) {}

    /** A sequential program, with the verdicts on its loops. */
    public record Verdicts(String file, List<String> source, List<Verdict> loops) {}

    final String title;
    final Timeline timeline = new Timeline();
    long end;
    long transferTime;
    long transferBytes;

    final @Nullable Verdicts verdicts;

    /** Null while the program runs. */
    @Nullable
    Integer exitStatus;

    private final Map<List<String>, KernelCost> kernels = new LinkedHashMap<>();
    private final Map<Path, Recording> recordings = new HashMap<>();
    private long hostTime;

    public Study(String title, @Nullable Verdicts verdicts) {
        this.title = title;
        this.verdicts = verdicts;
    }

    /** Takes in what the run's processes have written since the last time. */
    public synchronized void catchUp(Path directory) throws IOException {
        for (Path file : ProcessFile.allIn(directory)) {
            recordings.computeIfAbsent(file, _ -> new Recording(this, file)).catchUp();
        }
    }

    /** What an emulated CPU ran in all. The part that is not on the timeline came after the last command. */
    public synchronized void addCpu(long instructions, long cycles, int megahertz) {
        long time = VirtualTime.ofCycles(cycles, megahertz);
        KernelCost host = kernel("host program", "cpu", megahertz, "");
        host.addLaunch(cycles, time, "");
        host.at(Location.UNKNOWN).add(Counter.INSTRUCTIONS, instructions).add(Counter.CYCLES, cycles);
        if (host.time > hostTime) {
            addHost(end, end + host.time - hostTime);
        }
    }

    public synchronized void finish(int status) {
        exitStatus = status;
    }

    public synchronized double modelledSeconds() {
        return VirtualTime.toSeconds(end);
    }

    public synchronized long launches() {
        return kernels.values().stream().mapToLong(kernel -> kernel.launches).sum();
    }

    /** Differs whenever there is something new to show. */
    synchronized String version() {
        return Integer.toHexString(Objects.hash(System.identityHashCode(this), launches(), end, exitStatus));
    }

    /** The longest first. */
    List<KernelCost> kernels() {
        return kernels.values().stream()
                .sorted(Comparator.comparingLong(kernel -> -kernel.time))
                .toList();
    }

    KernelCost kernel(String name, String device, int megahertz, String unit) {
        return kernels.computeIfAbsent(List.of(name, device), _ -> new KernelCost(name, device, megahertz, unit));
    }

    void addLaunch(KernelCost kernel, int queue, long start, long stop) {
        place(Timeline.agent(kernel), kernel.name, start, stop);
        if (queue > 0) {
            place(Timeline.queue(queue), kernel.name, start, stop);
        }
    }

    void addTransfer(String command, int queue, long start, long stop, long bytes) {
        place(Timeline.queue(queue), command, start, stop);
        transferTime += stop - start;
        transferBytes += bytes;
    }

    void addHost(long start, long stop) {
        place(Timeline.host(), "host program", start, stop);
        hostTime += stop - start;
    }

    private void place(Timeline.Track track, String name, long start, long stop) {
        timeline.add(track, name, start, stop);
        end = Math.max(end, stop);
    }
}
