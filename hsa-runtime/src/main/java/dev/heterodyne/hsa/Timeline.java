package dev.heterodyne.hsa;

import java.util.ArrayList;
import java.util.List;

/** Gives commands their moments, on as few chains as it quickly can. Thread-safe. */
public final class Timeline {
    /** Looking further for a chain to continue would make many unordered commands take quadratic time. */
    private static final int CHAINS_TRIED = 64;

    private final List<Integer> lengths = new ArrayList<>();

    /** A new command that follows a moment. */
    public synchronized Moment after(Moment before) {
        if (before.chain >= 0 && lengths.get(before.chain) == before.position) {
            return extend(before.chain, before.followed);
        }
        int[] followed = before.chain < 0 ? before.followed : Moment.join(List.of(before)).followed;
        for (int chain = 0; chain < Math.min(followed.length, CHAINS_TRIED); chain++) {
            if (followed[chain] == lengths.get(chain)) {
                return extend(chain, followed);
            }
        }
        lengths.add(0);
        return extend(lengths.size() - 1, followed);
    }

    private Moment extend(int chain, int[] followed) {
        lengths.set(chain, lengths.get(chain) + 1);
        return new Moment(chain, lengths.get(chain), followed);
    }
}
