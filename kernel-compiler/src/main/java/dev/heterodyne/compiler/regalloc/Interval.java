package dev.heterodyne.compiler.regalloc;

import dev.heterodyne.core.ir.Instr;
import org.jspecify.annotations.Nullable;

/** A span of positions in the laid-out code that covers every point where a value is live. */
final class Interval implements Comparable<Interval> {
    final Instr value;
    final int bank;
    final int start;
    int end;

    /** A value on the other side of a phi, whose register would save a move. */
    @Nullable
    Interval partner;

    @Nullable
    Home home;

    /** The next of the intervals that end at the same position. */
    @Nullable
    Interval endsToo;

    Interval(Instr value, int bank, int start) {
        this.value = value;
        this.bank = bank;
        this.start = start;
        this.end = start;
    }

    /** The one that ends last comes first. */
    @Override
    public int compareTo(Interval other) {
        return Integer.compare(other.end, end);
    }
}
