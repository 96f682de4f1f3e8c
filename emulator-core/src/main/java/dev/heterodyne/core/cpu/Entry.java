package dev.heterodyne.core.cpu;

import dev.heterodyne.core.jvm.Piece;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An address at which a guest has started a block. Threads race on its counts, which are only hints. */
final class Entry {
    private static final int MOST_TARGETS = 4;

    final long pc;

    @Nullable
    Steps steps;

    /** The region that starts here. */
    @Nullable
    Piece code;

    /** How often the block has been interpreted: ever, and since a region last took it in. */
    int visits;

    int heat;

    boolean queued;

    /** The first few places to which its indirect jump or call has led, unless it has led to more. */
    long[] targets = {};

    boolean scatters;

    Entry(long pc) {
        this.pc = pc;
    }

    void noteTarget(long target) {
        long[] known = targets;
        for (long each : known) {
            if (each == target) {
                return;
            }
        }
        scatters = known.length == MOST_TARGETS;
        long[] more = Arrays.copyOf(known, scatters ? 0 : known.length + 1);
        if (!scatters) {
            more[known.length] = target;
        }
        targets = more;
    }
}
