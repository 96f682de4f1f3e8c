package dev.heterodyne.analysis.race;

import dev.heterodyne.analysis.finding.Place;
import dev.heterodyne.core.cpu.Processor;
import dev.heterodyne.hsa.Moment;
import dev.heterodyne.hsa.Timeline;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Checks an emulated CPU's accesses against those of commands. All its threads count as one work-item, and what they do
 * between two OpenCL calls as one command.
 *
 * <p>An atomic load or store of x86 looks like any other. So every access acquires what kernels have released at its
 * address, and a kernel that acquires at an address gets all that the CPU had done when it last stored there. One
 * thread at a time calls this.
 */
public final class CpuRaces {
    /** Kernels need the rest. */
    private static final int MOST_ORIGINS = Stamp.ORIGINS / 2;

    private final History history;
    private final Timeline timeline;
    private final Races.Namer namer;
    private final LongFunction<Place> places;

    /** By instruction; complemented for a write. */
    private final Map<Long, Origin> origins = new HashMap<>();

    /** Each thread's last access. It is heard of before it is made, and a kernel may release there in between. */
    private final IdentityHashMap<Processor, Access> unsettled = new IdentityHashMap<>();

    private record Access(long number, long address, boolean write) {}

    private long accesses;

    private Moment now = Moment.START;

    /** The accesses since the order of commands last changed, unless there have been none. */
    private @Nullable Stretch stretch;

    private record Stretch(Order order, Races races) {}

    /** The last gives the place of an instruction, or for zero that of any. It is asked only for a finding. */
    public CpuRaces(History history, Timeline timeline, Races.Namer namer, LongFunction<Place> places) {
        this.history = history;
        this.timeline = timeline;
        this.namer = namer;
        this.places = places;
    }

    /** All that the CPU has done and waited for. */
    public Moment now() {
        return now;
    }

    /** Later accesses are not part of {@link #now} as it is, and follow one more moment. */
    public void advance(Moment seen) {
        now = Moment.join(List.of(now, seen));
        stretch = null;
    }

    /** Comes before each of a thread's accesses while a kernel may be running. */
    public void expect(Processor thread, long address, boolean write) {
        Access last = unsettled.put(thread, new Access(++accesses, address, write));
        if (last != null) {
            history.acquireForCpu(last.address());
        }
    }

    /** How many accesses have been expected. */
    public long accesses() {
        return accesses;
    }

    /** Whether one of the first so many accesses is a write at an address, and would still acquire from a release. */
    public boolean isWriting(long address, long among) {
        for (Access access : unsettled.values()) {
            if (access.write() && access.address() == address && access.number() <= among) {
                return true;
            }
        }
        return false;
    }

    /** The accesses at an address are known to have been made. */
    public void settle(long address) {
        history.acquireForCpu(address);
        unsettled.values().removeIf(access -> access.address() == address);
    }

    /** No kernel is running any more. */
    public void settle() {
        unsettled.values().forEach(access -> history.acquireForCpu(access.address()));
        unsettled.clear();
    }

    public void access(long instruction, long address, long bytes, boolean write) {
        if (stretch == null) {
            now = timeline.after(now);
            Order order = Order.ofCpu(history, now);
            stretch = new Stretch(order, new Races(history, order));
        }
        history.acquireForCpu(address);
        // Later accesses must not pass for part of a release. If no kernel has yet used the word, that shows only
        // later.
        boolean releases = write && history.isUsedAtomically(address);
        stretch.order().leave(history.acquiredCpuTime);
        stretch.races().access(originOf(instruction, write), false, address, bytes, namer, false);
        if (releases) {
            stretch.order().leave(Integer.MAX_VALUE);
        }
    }

    private Origin originOf(long instruction, boolean write) {
        Origin origin = origins.get(write ? ~instruction : instruction);
        if (origin == null && origins.size() >= MOST_ORIGINS && instruction != 0) {
            return originOf(0, write);
        }
        if (origin == null) {
            origin = history.newCpuOrigin(() -> places.apply(instruction), write);
            origins.put(write ? ~instruction : instruction, origin);
        }
        return origin;
    }
}
