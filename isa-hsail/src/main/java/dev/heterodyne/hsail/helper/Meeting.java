package dev.heterodyne.hsail.helper;

import dev.heterodyne.core.ir.Location;

/**
 * A work-item comes to a place where others of its wavefront or group have to be too. It takes the item's current flat
 * id and a value for the others to see, or an fbarrier. The item then gives up its turns until {@link #RESUME} says so.
 */
public final class Meeting extends Helper {
    /** Who is met. */
    public enum Kind {
        /** The lanes of the wavefront that are at the same place. */
        LANES,
        /** Nobody: a turn of a loop that may be waiting for another work-item. */
        POLL,
        BARRIER,
        JOIN,
        LEAVE,
        ARRIVE,
        WAIT
    }

    /** Takes the item, and gives 1 if it may go on. */
    public static final Helper RESUME = new Helper() {
        @Override
        long run(Group group, long item, long unused) {
            Wavefronts wavefronts = group.wavefronts();
            boolean resumes = wavefronts.resume((int) item);
            Meeting stuck = wavefronts.stuckAt();
            if (stuck != null) {
                throw group.worker.abort(
                        "can never go on, since all its work-items wait at barriers or fbarriers, one of them",
                        stuck.location);
            }
            return resumes ? 1 : 0;
        }
    };

    /** Takes the item, which is at its end. */
    public static final Helper EXIT = new Helper() {
        @Override
        long run(Group group, long item, long unused) {
            group.wavefronts().exit((int) item);
            return 0;
        }
    };

    /** Takes the item, and gives a bit for each lane that it has just met. */
    public static final Helper ACTIVE = new Helper() {
        @Override
        long run(Group group, long item, long unused) {
            return group.wavefronts().active((int) item);
        }
    };

    /** The same, for those whose value was not zero. */
    public static final Helper BALLOT = new Helper() {
        @Override
        long run(Group group, long item, long unused) {
            return group.wavefronts().ballot((int) item);
        }
    };

    /** Takes the item and one of the lanes that it has met, and gives that lane's value. */
    public static final Helper PEEK = new Helper() {
        @Override
        long run(Group group, long item, long lane) {
            return group.wavefronts().peek((int) item, (int) lane);
        }
    };

    /** Takes an fbarrier, and leaves it without members. */
    public static final Helper RESET = new Helper() {
        @Override
        long run(Group group, long fbarrier, long unused) {
            group.wavefronts().reset((int) fbarrier);
            return 0;
        }
    };

    final Kind kind;

    /** Lanes at a lower position have yet to catch up with those at a higher one. */
    final int position;

    private final Location location;

    public Meeting(Kind kind, int position, Location location) {
        this.kind = kind;
        this.position = position;
        this.location = location;
    }

    public Kind kind() {
        return kind;
    }

    @Override
    long run(Group group, long item, long value) {
        group.wavefronts().arrive((int) item, this, value);
        return 0;
    }
}
