package dev.heterodyne.ncube.codegen;

import org.jspecify.annotations.Nullable;

/** A register, or a pair of them, that has yet to be chosen. */
final class Virtual {
    static final int SPILLED = -1;

    final int id;
    final int words;
    LiveRange range = new LiveRange();
    /** What it would cost to keep it in memory. */
    double weight;

    int register = SPILLED;
    /** Its place if it is spilled. An argument has one already. */
    @Nullable
    Slot slot;

    private Virtual joined = this;

    Virtual(int id, int words) {
        this.id = id;
        this.words = words;
    }

    /** The one that stands for all that have been joined with this. */
    Virtual leader() {
        Virtual leader = this;
        while (leader.joined != leader) {
            leader.joined = leader.joined.joined;
            leader = leader.joined;
        }
        return leader;
    }

    void absorb(Virtual other) {
        other.joined = this;
        range = range.union(other.range);
        weight += other.weight;
        slot = slot != null ? slot : other.slot;
    }
}
