package dev.heterodyne.ncube.device;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.ncube.cube.Burst;
import dev.heterodyne.ncube.cube.Call;
import dev.heterodyne.ncube.cube.Resume;
import dev.heterodyne.ncube.cube.Scheduler;
import dev.heterodyne.ncube.dsm.NodePages;
import dev.heterodyne.ncube.link.Image;
import dev.heterodyne.ncube.node.Node;
import dev.heterodyne.ncube.node.Stop;
import java.util.List;

/** One node of a launch. It does a stretch of the groups, one after the other. */
final class GroupRunner {
    /** What the system software takes to start a group. */
    private static final int GROUP_CYCLES = 100;

    private static final int STACK_ALIGNMENT = 16;

    final Node node;
    final NodePages pages;

    /** Why it has last stopped. */
    Stop stop = Stop.LIMIT;

    private final Dispatch dispatch;
    private final long end;
    private long group;

    GroupRunner(NodePages pages, Dispatch dispatch, long first, long end) {
        this.pages = pages;
        this.node = pages.node;
        this.dispatch = dispatch;
        this.end = end;
        group = first;
        dispatch.install(pages);
        startGroup();
    }

    long group() {
        return group;
    }

    private void startGroup() {
        dispatch.select(pages, group);
        node.sp = Image.DATA_START - STACK_ALIGNMENT - Integer.BYTES;
        node.memory.writeInt((int) node.sp, dispatch.kernel.program().done);
        node.pc = Integer.toUnsignedLong(dispatch.kernel.address());
    }

    Burst turn(Resume resume) {
        node.cycles = resume.cycle();
        long limit = node.cycles + Scheduler.TURN;
        stop = node.run(limit);
        while (stop == Stop.TRAP && node.trap() == KernelConvention.TRAP_DONE && group + 1 < end) {
            group++;
            node.cycles += GROUP_CYCLES;
            startGroup();
            stop = node.run(limit);
        }
        node.cycles += pages.takeWalkCycles();
        boolean runsOn = stop == Stop.LIMIT || stop == Stop.INTERRUPTED;
        List<Call> calls = runsOn
                ? List.of()
                : List.of(new Call(Call.Kind.SERVICE, node.cycles, Location.UNKNOWN, "", Call.NO_WORDS, Call.NO_DATA));
        return new Burst(node.id, calls, node.cycles, node.retired, runsOn);
    }
}
