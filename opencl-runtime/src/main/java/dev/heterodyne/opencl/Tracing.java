package dev.heterodyne.opencl;

import dev.heterodyne.hsa.CpuMonitor;
import dev.heterodyne.hsa.Moment;
import dev.heterodyne.hsa.Monitor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells a monitor what the program does. Without one, which is usual, nothing here is called.
 *
 * <p>How the host's threads order each other cannot be seen, so whatever one of them has waited for, all have.
 */
final class Tracing {
    /** Objects are made where no platform is at hand, and a process has one platform. */
    private static volatile @Nullable Tracing current;

    final Monitor monitor;
    private final @Nullable CpuMonitor cpu;
    private final Map<String, Integer> held = new HashMap<>();
    private Moment host = Moment.START;

    private Tracing(Monitor monitor) {
        this.monitor = monitor;
        Guest guest = Host.guest();
        cpu = guest == null ? null : monitor.watch(guest.machine, guest.code);
    }

    static void start(@Nullable Monitor monitor) {
        current = monitor == null ? null : new Tracing(monitor);
    }

    static @Nullable Tracing current() {
        return current;
    }

    /** Null unless the host's own accesses are seen. */
    static @Nullable CpuMonitor currentCpu() {
        Tracing tracing = current;
        return tracing == null ? null : tracing.cpu;
    }

    /** All that the host has done, or has seen to be complete. */
    synchronized Moment host() {
        return cpu == null ? host : cpu.release();
    }

    /** The host has learnt that some commands have ended. */
    synchronized void seen(List<? extends Progress> ended) {
        List<Moment> moments = new ArrayList<>(List.of(host));
        for (Progress each : ended) {
            moments.add(each.moment);
        }
        host = Moment.join(moments);
        if (cpu != null) {
            cpu.acquire(host);
        }
    }

    /** The moment of a command that was enqueued at one moment, and has waited for others to end. */
    Moment after(Moment enqueued, List<Progress> awaited) {
        List<Moment> moments = new ArrayList<>(List.of(enqueued));
        for (Progress each : awaited) {
            moments.add(each.moment);
        }
        return monitor.timeline().after(Moment.join(moments));
    }

    /** A command is moving bytes. The host's side of a read or a write is followed only if the host could be seen to touch it meanwhile. */
    void moving(Command command, long to, long from, long bytes) {
        String call = command.type().call();
        boolean bothSides = cpu != null && !command.blocks;
        switch (command.type()) {
            case READ_BUFFER, READ_BUFFER_RECT, READ_IMAGE -> {
                monitor.read(command.moment, call, from, bytes);
                if (bothSides) {
                    monitor.wrote(command.moment, call, to, bytes);
                }
            }
            case WRITE_BUFFER, WRITE_BUFFER_RECT, WRITE_IMAGE -> {
                if (bothSides) {
                    monitor.read(command.moment, call, from, bytes);
                }
                monitor.wrote(command.moment, call, to, bytes);
            }
            default -> monitor.copied(command.moment, call, from, to, bytes);
        }
    }

    /** The host has gained its first reference to an object, or lost its last. */
    synchronized void count(Counted object, int change) {
        if (!(object instanceof Platform || object instanceof Device)) {
            String kind = object.getClass()
                    .getSimpleName()
                    .replaceAll("(?<=.)(?=[A-Z])", " ")
                    .toLowerCase(Locale.ROOT);
            monitor.holds(kind, held.merge(kind, change, Integer::sum));
        }
    }

    void refused(Call call, int status) {
        String rule = BrokenRules.of(call, status);
        if (rule != null) {
            monitor.refused(call.name(), rule);
        }
    }
}
