package dev.heterodyne.pacdsp.run;

import dev.heterodyne.core.jvm.Host;
import dev.heterodyne.core.jvm.Piece;
import dev.heterodyne.core.run.Tier;
import dev.heterodyne.core.translate.RegionTranslator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The regions of one program's code that have been compiled. Cores on any thread share them, and race on the counts. */
public final class Translations {
    /** Translating and compiling an operation costs about as much as interpreting it this often. */
    private static final int HOT = 2000;

    /** C2 takes some tenths of a second over this many. */
    private static final int MOST_OPERATIONS = 1200;

    final Code code;
    final boolean counting;

    private final Tier tier;
    private final int[] visits;
    private final @Nullable Piece[] regions;
    private @Nullable LiveRegisters live;

    /** Counting code also counts its blocks and accesses, for a profile. */
    public Translations(Code code, Tier tier, boolean counting) {
        this.code = code;
        this.tier = tier;
        this.counting = counting;
        visits = new int[code.size() + 1];
        regions = new Piece[code.size() + 1];
    }

    /** The region to run from a block's start, or null if the block is to be interpreted. */
    @Nullable
    Piece visit(int pc) {
        Piece region = regions[pc];
        if (region != null || tier == Tier.INTERPRETER || visits[pc] == Integer.MAX_VALUE) {
            return region;
        }
        return ++visits[pc] < (tier == Tier.AUTOMATIC ? HOT : 1) ? null : compile(pc);
    }

    /** Whether a region may take a block in. One that heads another region is left to that, unless it is called. */
    boolean admits(int pc, boolean called) {
        return pc < code.size()
                && !code.synchronises(pc)
                && (tier != Tier.AUTOMATIC || visits[pc] > 0)
                && (called || regions[pc] == null);
    }

    private synchronized @Nullable Piece compile(int pc) {
        if (live == null) {
            live = new LiveRegisters(code);
        }
        int operations = 0;
        for (int at = pc; at < code.blockEnd(pc); at++) {
            operations += code.packets[at].length;
        }
        for (int most = MOST_OPERATIONS; regions[pc] == null && most * 4 >= operations && most > 0; most /= 2) {
            regions[pc] =
                    RegionTranslator.translate(new RegionLifter(this, live, most).lift(pc), Host.class, List.of());
        }
        // A block that is too large for a method stays interpreted.
        visits[pc] = Integer.MAX_VALUE;
        return regions[pc];
    }
}
