package dev.heterodyne.analysis.check;

import dev.heterodyne.analysis.finding.Checker;
import dev.heterodyne.analysis.finding.Place;
import dev.heterodyne.analysis.race.CpuRaces;
import dev.heterodyne.core.cpu.AccessObserver;
import dev.heterodyne.core.cpu.Processor;
import dev.heterodyne.hsa.CpuCode;
import dev.heterodyne.hsa.CpuMonitor;
import dev.heterodyne.hsa.Moment;
import dev.heterodyne.hsa.SourceLines;
import dev.heterodyne.memory.PageRights;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Shows an emulated CPU's accesses to the checkers. An OpenCL call lets the commands that it starts end before it
 * returns, so a race is seen from the CPU's end in every run, and only pages that commands have touched matter. Beside a
 * kernel that waits, or takes too long, the CPU does run, and then all its accesses are recorded. Thread-safe.
 */
final class CpuCheck implements CpuMonitor, AccessObserver {
    private static final long PATIENCE_NANOS = 5_000_000_000L;

    /** A thread that has made no other access for this long is in a system call. */
    private static final long NEXT_ACCESS_NANOS = 1_000_000_000L;

    /** A system call's buffer can be far larger than what it uses. */
    private static final long LARGEST_RECORDED = 1 << 20;

    private enum Commands {
        WAITED_FOR,
        ENDED,
        RUNNING
    }

    private final Check check;
    private final CpuCode code;
    private final CpuRaces races;
    private final SourceLines sources = SourceLines.ofFiles();
    private final boolean checksRaces;
    private final boolean checksPoison;

    private volatile Commands commands = Commands.WAITED_FOR;
    private Moment ended = Moment.START;
    private int running;

    /** Whether the commands that are running may need the CPU. */
    private boolean runsBeside;

    private boolean releaseWaits;

    CpuCheck(Check check, CpuCode code) {
        this.check = check;
        this.code = code;
        races = new CpuRaces(check.history, check.timeline(), check.memory::describe, this::placeOf);
        checksRaces = check.findings.wants(Checker.RACES);
        checksPoison = check.findings.wants(Checker.UNINITIALIZED);
    }

    @Override
    public void see(Processor processor, long address, long bytes, boolean write) {
        if (write) {
            initialized(address, bytes);
        }
        Commands state = commands;
        if (state != Commands.WAITED_FOR
                && (state == Commands.RUNNING
                        || PageRights.pageOf(address) != PageRights.pageOf(address + bytes - 1)
                        || check.history.mayKnow(address))) {
            checkRaces(processor, address, bytes, write);
        }
    }

    private synchronized void checkRaces(Processor processor, long address, long bytes, boolean write) {
        if (running > 0) {
            races.expect(processor, address, write);
            if (releaseWaits) {
                releaseWaits = false;
                notifyAll();
            }
        }
        long instruction = code.blame(processor, write);
        boolean records = running > 0 && bytes <= LARGEST_RECORDED;
        for (long at = address, end = address + bytes; at < end && instruction != CpuCode.BLAMELESS; ) {
            long next = Math.min(end, PageRights.pageOf(at) + PageRights.PAGE_BYTES);
            if (records || check.history.mayKnow(at)) {
                races.access(instruction, at, next - at, write);
            }
            at = next;
        }
    }

    private Place placeOf(long instruction) {
        if (instruction == 0) {
            return Place.onHost("the CPU");
        }
        CpuCode.Name name = code.nameOf(instruction);
        return new Place(
                name.function().isEmpty() ? name.instruction() : name.function(),
                name.line().file(),
                name.line().line(),
                sources.at(name.line()),
                "",
                name.instruction());
    }

    @Override
    public synchronized Moment release() {
        races.advance(Moment.START);
        return races.now();
    }

    @Override
    public synchronized void acquire(Moment seen) {
        if (!races.now().includes(seen)) {
            races.advance(seen);
            review();
        }
    }

    @Override
    public synchronized void commandStarts() {
        running++;
        review();
    }

    @Override
    public synchronized void commandEnded(Moment moment) {
        ended = Moment.join(List.of(ended, moment));
        if (--running == 0) {
            races.settle();
            runsBeside = false;
            notifyAll();
        }
        review();
    }

    private void review() {
        if (checksRaces) {
            commands =
                    running > 0 ? Commands.RUNNING : races.now().includes(ended) ? Commands.WAITED_FOR : Commands.ENDED;
        }
    }

    /** A kernel seems to be waiting for something. */
    synchronized void runBeside() {
        runsBeside = running > 0;
        notifyAll();
    }

    /** A kernel is about to release. That may be its answer to a write, which must not seem to have acquired it. */
    synchronized void awaitWriteAt(long address) {
        long earlier = races.accesses();
        long deadline = System.nanoTime() + NEXT_ACCESS_NANOS;
        while (races.isWriting(address, earlier)) {
            releaseWaits = true;
            if (!await(deadline)) {
                races.settle(address);
            }
        }
    }

    @Override
    public synchronized void callReturns() {
        long deadline = System.nanoTime() + PATIENCE_NANOS;
        while (checksRaces && running > 0 && !runsBeside) {
            if (!await(deadline)) {
                runsBeside = true;
            }
        }
        check.findings.flush();
    }

    /** Waits to be notified, unless it is too late for that. */
    @SuppressWarnings("WaitNotInLoop")
    private boolean await(long deadline) {
        long left = deadline - System.nanoTime();
        try {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
        return left > 0;
    }

    @Override
    public void initialized(long address, long bytes) {
        if (checksPoison) {
            check.poison.clear(address, bytes);
        }
    }

    @Override
    public void handedBack(long address, long bytes) {
        check.history.forget(address, bytes);
    }
}
