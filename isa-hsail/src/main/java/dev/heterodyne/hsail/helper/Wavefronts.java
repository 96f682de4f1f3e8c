package dev.heterodyne.hsail.helper;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the work-items of a group, which take turns, behave as wavefronts. Each item runs alone as far as its next
 * {@link Meeting}. After each round of turns, the lanes of a wavefront that are furthest behind go on together: they are
 * the active ones, just as if the wavefront had reconverged at the first chance after each branch.
 */
public final class Wavefronts {
    public static final int SIZE = 64;

    /** Counts wavefronts. */
    private static final class Fbarrier {
        int members;
        int arrivals;
        final BitSet waiting = new BitSet();
    }

    /** Null for an item that is running, has been let go, or has ended. */
    private final @Nullable Meeting[] places;

    private final long[] offered;
    private final long[] shown;
    private final long[] active;
    private final long[] ballots;
    private final int[] turns;
    private final BitSet atFbarrier = new BitSet();
    private final Map<Integer, Fbarrier> fbarriers = new HashMap<>();
    private int live;
    private int round;
    private boolean moved;
    private @Nullable Meeting stuck;

    Wavefronts(int items) {
        live = items;
        places = new Meeting[items];
        offered = new long[items];
        shown = new long[items];
        turns = new int[items];
        active = new long[Math.ceilDiv(items, SIZE)];
        ballots = new long[active.length];
    }

    void arrive(int item, Meeting place, long value) {
        places[item] = place;
        offered[item] = value;
    }

    void exit(int item) {
        places[item] = null;
        live--;
    }

    /** Every item that lives has one turn in each round, so the first to have one more starts the next. */
    boolean resume(int item) {
        if (++turns[item] - round > 0) {
            round++;
            schedule();
        }
        return places[item] == null;
    }

    /** Null unless the last round let nobody go. */
    @Nullable
    Meeting stuckAt() {
        return stuck;
    }

    long active(int item) {
        return active[item / SIZE];
    }

    long ballot(int item) {
        return ballots[item / SIZE];
    }

    long peek(int item, int lane) {
        return (active(item) >>> lane & 1) == 0 ? 0 : shown[item / SIZE * SIZE + (lane & (SIZE - 1))];
    }

    void reset(int fbarrier) {
        fbarriers.remove(fbarrier);
    }

    private void schedule() {
        moved = false;
        int atBarrier = 0;
        Meeting waiting = null;
        for (Meeting place : places) {
            atBarrier += place != null && place.kind == Meeting.Kind.BARRIER ? 1 : 0;
            waiting = place != null ? place : waiting;
        }
        if (atBarrier == live) {
            Arrays.fill(places, null);
            return;
        }
        for (int wave = 0; wave < active.length; wave++) {
            schedule(wave);
        }
        stuck = moved ? null : waiting;
    }

    private void schedule(int wave) {
        int first = wave * SIZE;
        Meeting last = null;
        long lanes = 0;
        for (int item = first; item < Math.min(first + SIZE, places.length); item++) {
            Meeting place = places[item];
            if (place == null || place.kind == Meeting.Kind.BARRIER || atFbarrier.get(item)) {
                continue;
            }
            if (last == null || place.position < last.position) {
                last = place;
                lanes = 0;
            }
            lanes |= place.position == last.position ? 1L << item : 0;
            if (place.kind == Meeting.Kind.POLL) {
                release(item);
            }
        }
        if (last != null && last.kind != Meeting.Kind.POLL) {
            meet(wave, lanes, last.kind);
        }
    }

    private void meet(int wave, long lanes, Meeting.Kind kind) {
        int first = wave * SIZE;
        Fbarrier fbarrier = kind == Meeting.Kind.LANES
                ? null
                : fbarriers.computeIfAbsent(
                        (int) offered[first + Long.numberOfTrailingZeros(lanes)], _ -> new Fbarrier());
        active[wave] = lanes;
        ballots[wave] = 0;
        moved = true;
        for (long left = lanes; left != 0; left &= left - 1) {
            int item = first + Long.numberOfTrailingZeros(left);
            shown[item] = offered[item];
            ballots[wave] |= offered[item] != 0 ? 1L << item : 0;
            if (fbarrier != null && kind == Meeting.Kind.WAIT) {
                fbarrier.waiting.set(item);
                atFbarrier.set(item);
            } else {
                release(item);
            }
        }
        if (fbarrier != null) {
            count(fbarrier, kind);
        }
    }

    private void count(Fbarrier fbarrier, Meeting.Kind kind) {
        fbarrier.members += kind == Meeting.Kind.JOIN ? 1 : kind == Meeting.Kind.LEAVE ? -1 : 0;
        fbarrier.arrivals += kind == Meeting.Kind.ARRIVE || kind == Meeting.Kind.WAIT ? 1 : 0;
        if (fbarrier.arrivals >= fbarrier.members) {
            fbarrier.arrivals = 0;
            fbarrier.waiting.stream().forEach(this::release);
            fbarrier.waiting.clear();
        }
    }

    private void release(int item) {
        places[item] = null;
        atFbarrier.clear(item);
        moved = true;
    }
}
