package dev.heterodyne.analysis.race;

/** Which stamps of one space are plainly before the running work-item, as ranges that are quick to test. */
final class Horizon {
    /** That of the accesses being made, short of their origin. */
    long stamp;

    /** Whether a stamp that this does not cover is certain not to be plainly before. */
    boolean isExact;

    private long floor;
    private long groupStart;
    private long barrier;
    private long end;

    /** All before one time is covered, and from the group's start all before a barrier and the work-item's own. */
    void set(int coveredBefore, int groupStartTime, int barrierTime, int now) {
        floor = Math.max(1, Stamp.of(coveredBefore, 0));
        groupStart = Stamp.of(groupStartTime, 0);
        barrier = Stamp.of(barrierTime, 0);
        end = Stamp.of(now + 1, 0);
    }

    boolean covers(long earlier) {
        return earlier < floor
                || (earlier >= groupStart
                        && (earlier < barrier || (earlier < end && Stamp.item(earlier ^ stamp) == 0)));
    }
}
