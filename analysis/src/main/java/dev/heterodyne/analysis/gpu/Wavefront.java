package dev.heterodyne.analysis.gpu;

import java.util.Arrays;

/** Goes through the traces of some work-items in step. Lanes that have parted meet again as early as they can. */
final class Wavefront {
    private static final long ENDED = Long.MAX_VALUE;

    private final Sample sample;
    private final long[][] traces;
    private final int[] lengths;
    private final int[] cursors;
    private final long[] ranks;

    Wavefront(Sample sample, Tracer tracer, int first, int lanes) {
        this.sample = sample;
        traces = Arrays.copyOfRange(tracer.traces, first, first + lanes);
        lengths = Arrays.copyOfRange(tracer.lengths, first, first + lanes);
        cursors = new int[lanes];
        ranks = new long[lanes];
    }

    /** Runs one stretch, unless all lanes have ended. */
    boolean step() {
        int[] active = sample.activeLanes;
        int count = 0;
        long least = ENDED - 1;
        for (int lane = 0; lane < ranks.length; lane++) {
            if (ranks[lane] <= least) {
                count = ranks[lane] < least ? 0 : count;
                least = ranks[lane];
                active[count++] = lane;
            }
        }
        if (count == 0) {
            return false;
        }
        Stretch stretch = sample.map.stretches.get((int) traces[active[0]][cursors[active[0]]]);
        int words = 1;
        long latency = 0;
        for (Stretch.Site site : stretch.sites) {
            latency = Math.max(latency, access(site, words, count));
            words += site.parts;
        }
        sample.note(stretch, count, advance(stretch, words, count), latency);
        return true;
    }

    /** The addresses start so many words past each lane's cursor. */
    private long access(Stretch.Site site, int offset, int count) {
        long[] addresses = sample.memory.addresses(count * site.parts);
        int filled = 0;
        for (int i = 0; i < count; i++) {
            int lane = sample.activeLanes[i];
            int start = cursors[lane] + offset;
            for (int at = start; at < Math.min(start + site.parts, lengths[lane]); at++) {
                addresses[filled++] = traces[lane][at];
            }
        }
        return filled == 0 ? 0 : sample.memory.request(site, filled);
    }

    /** Returns whether the lanes go different ways. */
    private boolean advance(Stretch from, int words, int count) {
        long way = -1;
        long rank = ENDED;
        int ways = 0;
        for (int i = 0; i < count; i++) {
            int lane = sample.activeLanes[i];
            int cursor = cursors[lane] + words;
            cursors[lane] = cursor;
            if (cursor >= lengths[lane]) {
                ranks[lane] = ENDED;
                continue;
            }
            if (traces[lane][cursor] != way) {
                way = traces[lane][cursor];
                Stretch next = sample.map.stretches.get((int) way);
                rank = way <= from.number ? next.rankOfNextTurn : next.rank;
                ways++;
            }
            ranks[lane] = rank;
        }
        return ways > 1;
    }
}
