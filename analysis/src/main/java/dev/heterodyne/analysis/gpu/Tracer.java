package dev.heterodyne.analysis.gpu;

import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.launch.Worker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Records what the work-items of a group do, one after another, and then has the wavefronts go through that in step.
 * A work-item's trace is the number of each stretch that it enters, followed by the addresses that it uses there.
 */
final class Tracer {
    /** Of one group. Past its share, the rest of a work-item's trace is taken to be like the start. */
    private static final int MOST_WORDS = 1 << 22;

    private static final long[] EMPTY = {};

    /** Takes a work-item's flat id and a word for its trace. */
    static final Probe RECORD = new Probe() {
        @Override
        public long fire(Object worker, long item, long word) {
            of(worker).record((int) item, word);
            return 0;
        }
    };

    /** The same at the kernel's entry. */
    static final Probe START = new Probe() {
        @Override
        public long fire(Object worker, long item, long word) {
            Tracer tracer = of(worker);
            if (item == 0) {
                tracer.endGroup();
            }
            tracer.items = Math.max(tracer.items, (int) item + 1);
            tracer.record((int) item, word);
            return 0;
        }
    };

    final long[][] traces;
    final int[] lengths;

    /** Whether some trace was cut short. */
    boolean truncated;

    private final Sample sample;
    private final int width;
    private final int mostWords;
    private int items;

    Tracer(Sample sample, int groupItems, int wavefrontSize) {
        this.sample = sample;
        width = wavefrontSize;
        traces = new long[groupItems][];
        Arrays.fill(traces, EMPTY);
        lengths = new int[groupItems];
        mostWords = MOST_WORDS / groupItems;
    }

    private static Tracer of(Object worker) {
        return (Tracer) Objects.requireNonNull(((Worker) worker).launch().tracer);
    }

    private void record(int item, long word) {
        long[] trace = traces[item];
        int length = lengths[item];
        if (length < trace.length) {
            trace[length] = word;
            lengths[item] = length + 1;
        } else {
            grow(item, word);
        }
    }

    private void grow(int item, long word) {
        if (lengths[item] == mostWords) {
            truncated = true;
        } else {
            traces[item] = Arrays.copyOf(traces[item], Math.min(mostWords, 2 * lengths[item] + 16));
            record(item, word);
        }
    }

    /** The wavefronts take turns, a stretch at a time, as they would on a compute unit. */
    void endGroup() {
        List<Wavefront> running = new ArrayList<>();
        for (int first = 0; first < items; first += width) {
            running.add(new Wavefront(sample, this, first, Math.min(width, items - first)));
        }
        sample.memory.startGroup();
        while (!running.isEmpty()) {
            running.removeIf(wavefront -> !wavefront.step());
        }
        Arrays.fill(lengths, 0, items, 0);
        items = 0;
    }
}
