package dev.heterodyne.analysis.race;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The process's time, which ticks at each work-group, barrier and release. Activities take it in spans, so a time
 * alone tells whose it was, and which of its groups was running.
 */
final class Clock {
    static final int SPAN_BITS = 6;
    static final int SPAN_TICKS = 1 << SPAN_BITS;

    /** Some ticks of one activity. */
    static final class Span {
        final Activity owner;
        final int start;

        // The work-groups that started before the span, and when the last did.
        private final long groupsBefore;
        private final int lastGroupStart;

        private long groupStarts;

        private Span(Activity owner, int start, long groupsBefore, int lastGroupStart) {
            this.owner = owner;
            this.start = start;
            this.groupsBefore = groupsBefore;
            this.lastGroupStart = lastGroupStart;
        }

        void startGroupAt(int time) {
            groupStarts |= 1L << time;
        }

        private long startsUpTo(int time) {
            return groupStarts & (-1L >>> ~time);
        }

        long groupAt(int time) {
            return groupsBefore + Long.bitCount(startsUpTo(time)) - 1;
        }

        int groupStartAt(int time) {
            long starts = startsUpTo(time);
            return starts == 0 ? lastGroupStart : start + SPAN_TICKS - 1 - Long.numberOfLeadingZeros(starts);
        }
    }

    /** The first stays empty, so that no stamp is zero. */
    private volatile @Nullable Span[] spans = new Span[SPAN_TICKS];

    private int count = 1;

    /** Takes the next span for an activity, whose last one is given if it has had any. */
    synchronized Span take(Activity owner, @Nullable Span last) {
        if (count == Integer.MAX_VALUE >> SPAN_BITS) {
            throw new IllegalStateException("the race checker cannot follow more than 2^31 work-groups and barriers");
        }
        int end = last == null ? 0 : last.start + SPAN_TICKS - 1;
        Span span = last == null
                ? new Span(owner, count << SPAN_BITS, 0, 0)
                : new Span(owner, count << SPAN_BITS, last.groupAt(end) + 1, last.groupStartAt(end));
        @Nullable Span[] grown = count < spans.length ? spans : Arrays.copyOf(spans, 2 * count);
        grown[count++] = span;
        spans = grown;
        return span;
    }

    Span spanAt(int time) {
        return Objects.requireNonNull(spans[time >> SPAN_BITS]);
    }
}
