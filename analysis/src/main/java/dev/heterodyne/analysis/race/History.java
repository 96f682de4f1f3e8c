package dev.heterodyne.analysis.race;

import dev.heterodyne.analysis.finding.Findings;
import dev.heterodyne.analysis.finding.Place;
import dev.heterodyne.analysis.shadow.Cells;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.hsa.Moment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the race checker keeps from one launch to the next. Thread-safe. */
public final class History {
    final Clock clock = new Clock();
    final Cells global = new Cells();
    final Findings findings;

    /** By address, what has been released with a scope that reaches other work-groups. */
    final Map<Long, SyncPoint> points = new HashMap<>();

    /** What the emulated CPU has acquired from kernels. Commands that start later inherit it. */
    final Knowledge ofCpu = new Knowledge();

    /** By time, all that the CPU had done by its end, if a kernel has acquired that. */
    private final Map<Integer, SyncPoint> cpuPoints = new HashMap<>();

    /** The latest of those times. */
    volatile int acquiredCpuTime;

    /** The commands that no later one is known to follow. */
    private final Deque<Moment> unfollowed = new ArrayDeque<>();

    private final Map<String, Origin> origins = new HashMap<>();
    private final List<Origin> numbered = new ArrayList<>();

    public History(Findings findings) {
        this.findings = findings;
        numbered.add(new Origin(0, Origin.Party.OTHER, () -> Place.onHost("")));
    }

    /** The origin of a plain access, or of an atomic one if there is a scope. */
    public synchronized Origin originOf(Place place, boolean writes, Ordering.@Nullable Scope scope) {
        long mode = writes ? Stamp.WRITE : 0;
        if (scope != null && scope != Ordering.Scope.WORK_ITEM) {
            mode |= Stamp.ATOMIC | (isWide(scope) ? Stamp.WIDE : 0);
        }
        Origin.Party party = scope == Ordering.Scope.SYSTEM ? Origin.Party.ATOMIC_WITH_CPU : Origin.Party.OTHER;
        String key = mode + " " + party + " " + place.kernel() + " " + place.file() + " " + place.line() + " "
                + place.text();
        Origin origin = origins.get(key);
        if (origin == null) {
            origin = newOrigin(mode, party, () -> place);
            origins.put(key, origin);
        }
        return origin;
    }

    synchronized Origin newCpuOrigin(Supplier<Place> place, boolean writes) {
        return newOrigin(writes ? Stamp.WRITE : 0, Origin.Party.CPU, place);
    }

    private Origin newOrigin(long mode, Origin.Party party, Supplier<Place> place) {
        // Past the limit, the earlier end of a race is found but cannot be named.
        int number = numbered.size() < Stamp.ORIGINS ? numbered.size() : 0;
        var origin = new Origin(mode | number, party, place);
        numbered.add(origin);
        return origin;
    }

    static boolean isWide(Ordering.Scope scope) {
        return scope == Ordering.Scope.AGENT || scope == Ordering.Scope.SYSTEM;
    }

    synchronized Origin originOf(long stamp) {
        return numbered.get(Stamp.origin(stamp));
    }

    /** The stamp of the last plain write to an aligned word of global memory, or zero. */
    public long writerOf(long address) {
        long cell = global.ofWord(address);
        return cell == Cells.SPLIT ? 0 : RawMemory.UNSAFE.getLong(cell);
    }

    /** False if no access near an address is remembered. It is quick. */
    public boolean mayKnow(long address) {
        return global.hasPageAt(address);
    }

    boolean isUsedAtomically(long address) {
        long cell = global.covering(address);
        long sharers = RawMemory.UNSAFE.getLong(cell + Races.FIRST_SHARER)
                | RawMemory.UNSAFE.getLong(cell + Races.SECOND_SHARER);
        return (sharers & Stamp.ATOMIC) != 0;
    }

    boolean isOfCpu(Activity activity) {
        return activity.inherited == ofCpu;
    }

    synchronized void acquireForCpu(long address) {
        SyncPoint point = points.isEmpty() ? null : points.get(address);
        if (point != null) {
            ofCpu.add(point, point.length());
        }
    }

    /** All that the CPU had done when it stored at an address, if its store is the last plain one there. */
    synchronized @Nullable SyncPoint releasedByCpu(long address) {
        long store = RawMemory.UNSAFE.getLong(global.covering(address));
        int time = Stamp.time(store);
        if (store <= 0 || !isOfCpu(clock.spanAt(time).owner)) {
            return null;
        }
        SyncPoint point = cpuPoints.get(time);
        if (point == null) {
            Clock.Span span = clock.spanAt(time);
            point = new SyncPoint();
            point.release(span.groupStartAt(time), Stamp.item(store), time + 1);
            point.inherit(span.owner.moment);
            ofCpu.passTo(point);
            cpuPoints.put(time, point);
            acquiredCpuTime = Math.max(acquiredCpuTime, time);
        }
        return point;
    }

    /** Forgets the accesses to memory that is being released or reused. */
    public void forget(long address, long bytes) {
        global.clear(address, bytes);
    }

    /** Notes that a command is starting, and returns whether it follows all that have. Their releases then tell nothing. */
    synchronized boolean start(Moment moment) {
        while (!unfollowed.isEmpty() && unfollowed.getFirst().precedes(moment)) {
            unfollowed.removeFirst();
        }
        unfollowed.add(moment);
        if (unfollowed.size() == 1) {
            points.clear();
            cpuPoints.clear();
            ofCpu.clear();
        }
        return unfollowed.size() == 1;
    }
}
