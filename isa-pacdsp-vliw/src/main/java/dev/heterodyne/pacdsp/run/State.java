package dev.heterodyne.pacdsp.run;

import dev.heterodyne.pacdsp.isa.Register;

/** The layout of the off-heap block through which a core and its translated code share their state. */
final class State {
    /** Registers come first, a word each. This word counts down the packets of the core's turn. */
    static final int LEFT = Register.COUNT * Integer.BYTES;

    /** Where a branch through a register is going. */
    static final int TARGET = LEFT + Integer.BYTES;

    /** What accesses have cost: waiting cycles in the lower word, and bus cycles in the upper. */
    static final int COST = TARGET + Integer.BYTES;

    /** Each access remembers the span that it last used. */
    private static final int SITES = COST + Long.BYTES;

    // The fields of a site. An address hits if its distance from the start is below the room, unsigned.
    static final int SITE_START = 0;
    static final int SITE_ROOM = 4;
    static final int SITE_HOST = 8;
    static final int SITE_COST = 16;
    static final int SITE_HITS = 24;
    private static final int SITE_BYTES = 32;

    private State() {}

    static long register(int index) {
        return (long) index * Integer.BYTES;
    }

    /** After the sites, and only while counting, a long for each packet says how often a block has started there. */
    static long visits(Code code, int pc) {
        return site(code.accesses.size()) + (long) pc * Long.BYTES;
    }

    static long site(int number) {
        return SITES + (long) number * SITE_BYTES;
    }
}
