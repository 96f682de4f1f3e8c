package dev.heterodyne.pacdsp.chip;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.hsa.profile.LaunchProfile.Activity;
import dev.heterodyne.interconnect.BusContention;
import dev.heterodyne.interconnect.VirtualTime;
import dev.heterodyne.memory.PageModel;
import dev.heterodyne.pacdsp.run.Core;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a launch in modelled time, on one host thread. The control processor hands each DSP that is idle its next message.
 * The DSP whose clock is least always goes next, and the lower number at a tie, so every run is the same.
 */
public final class Mpu {
    private final Launch launch;
    private final AgentInfo info;
    private final @Nullable LaunchProfile profile;
    private final Timing timing;
    private final int dspCount;
    private final Peripherals peripherals;
    private final BusContention contention;
    private final List<Dsp> dsps = new ArrayList<>();

    /** When the MPU is next free. */
    private long clock;

    private long dispatches;
    private long busWaits;

    private Mpu(Launch launch, AgentInfo info, @Nullable LaunchProfile profile) {
        this.profile = profile;
        this.launch = launch;
        this.info = info;
        timing = launch.timing;
        dspCount = Math.clamp(launch.groups, 1, info.computeUnits());
        peripherals = new Peripherals(timing, dspCount, info.clockMegahertz());
        contention = new BusContention(dspCount);
    }

    /** Whether the order in which DSPs act can show in what a launch computes. */
    public static boolean isNeededFor(Launch launch) {
        return launch.routine.interacts;
    }

    /** A profile is filled in even if the launch fails. */
    public static void run(Launch launch, AgentInfo info, PageModel pages, @Nullable LaunchProfile profile) {
        var mpu = new Mpu(launch, info, profile);
        try {
            mpu.start(pages);
            mpu.runToEnd();
        } finally {
            long end = mpu.clock;
            for (Dsp dsp : mpu.dsps) {
                end = Math.max(end, dsp.clock);
            }
            if (profile != null) {
                mpu.report(profile, end);
            }
            for (Dsp dsp : mpu.dsps) {
                dsp.close();
            }
        }
    }

    /** Each DSP gets the arguments by DMA. */
    private void start(PageModel pages) {
        clock = timing.launch();
        for (int i = 0; i < dspCount; i++) {
            dsps.add(new Dsp(i, launch, peripherals, profile));
            if (profile != null) {
                dsps.getLast().translateBy(pages, profile);
            }
            dsps.getLast().clock = peripherals.transfer(clock, launch.routine.dispatchBytes());
            span(dsps.getLast(), Activity.COMMUNICATING, 0);
        }
    }

    private void runToEnd() {
        List<Dsp> busy = new ArrayList<>(dsps);
        while (!busy.isEmpty()) {
            Dsp next = busy.getFirst();
            for (int i = 1; i < busy.size(); i++) {
                next = busy.get(i).clock < next.clock ? busy.get(i) : next;
            }
            if (next.isRunning()) {
                advance(next);
            } else if (!dispatch(next)) {
                busy.remove(next);
                contention.leave(next.number);
            }
        }
    }

    private boolean dispatch(Dsp dsp) {
        int[] message = dsp.nextMessage();
        if (message == null) {
            return false;
        }
        clock = Math.max(clock, dsp.clock) + timing.dispatch();
        long waited = clock + timing.mailbox() - dsp.clock;
        long idleSince = dsp.clock;
        dsp.clock += waited + contention.delay(dsp.number, waited, 0);
        span(dsp, Activity.WAITING, idleSince);
        dsp.startedAt = dsp.clock;
        dsp.receive(message);
        dispatches++;
        return true;
    }

    private void advance(Dsp dsp) {
        Core core = dsp.core;
        long before = workOf(dsp);
        long heldBefore = core.busCycles();
        dsp.advance();
        long alone = workOf(dsp) - before;
        long delay = contention.delay(dsp.number, alone, core.busCycles() - heldBefore);
        busWaits += delay;
        dsp.clock += alone + delay;
        if (!dsp.isRunning()) {
            span(dsp, Activity.COMPUTING, dsp.startedAt);
            // It says through its mailbox that it has finished.
            dsp.clock += timing.mailbox();
            span(dsp, Activity.COMMUNICATING, dsp.clock - timing.mailbox());
        }
    }

    private void span(Dsp dsp, Activity activity, long start) {
        if (profile != null) {
            profile.span(dsp.number, activity, timeOf(start), timeOf(dsp.clock));
        }
    }

    private long timeOf(long cycles) {
        return VirtualTime.ofCycles(cycles, info.clockMegahertz());
    }

    private long workOf(Dsp dsp) {
        return dsp.core.packets() + dsp.core.waits() + dsp.pagingCycles() + dsp.switches * timing.contextSwitch();
    }

    /** What no source line is to blame for goes under none. */
    private void report(LaunchProfile profile, long cycles) {
        long packets = 0;
        long waits = 0;
        long paging = 0;
        long switching = 0;
        for (Dsp dsp : dsps) {
            packets += dsp.core.packets();
            waits += dsp.core.waits();
            paging += dsp.pagingCycles();
            switching += dsp.switches * timing.contextSwitch();
            profile.span(dsp.number, Activity.WAITING, timeOf(dsp.clock), timeOf(Math.max(cycles, dsp.clock)));
        }
        long idle = cycles * info.computeUnits() - packets - waits - busWaits - paging - switching;
        profile.cycles = cycles;
        profile.unit = "DSP";
        profile.at(Location.UNKNOWN)
                .add(Counter.CYCLES, busWaits + switching)
                .add(Counter.STALL_CYCLES, busWaits)
                .add(Counter.MEMORY_BYTES, peripherals.dmaBytes());
        profile.figures.put("dispatches", (double) dispatches);
        profile.figures.put("busWaitCycles", (double) busWaits);
        profile.figures.put("pagingCycles", (double) paging);
        profile.figures.put("switchCycles", (double) switching);
        profile.figures.put("idleCycles", (double) idle);
        long most = Math.max(Math.max(packets, waits + busWaits), Math.max(idle, Math.max(paging, switching)));
        if (most == packets) {
            profile.bottleneck = "the packets that the DSPs issue";
        } else if (most == paging) {
            profile.bottleneck = "page walks and first touches of pages";
        } else if (most == idle) {
            profile.bottleneck = launch.groups < info.computeUnits()
                    ? "having fewer work-groups than there are DSPs"
                    : "the MPU's cost of starting the launch and handing out its work";
        } else {
            profile.bottleneck =
                    most == switching ? "switches between work-items at barriers" : "waiting for global memory";
        }
    }
}
