package dev.heterodyne.hsa;

import java.util.Collection;

/**
 * A command's place in the order that queues, events and waits impose: a vector clock. Commands lie on chains, along
 * which each follows the one before, and a moment knows how far it follows each chain.
 */
public final class Moment {
    /** What follows nothing. */
    public static final Moment START = new Moment(-1, 0, new int[0]);

    /** Negative for a moment that is no command, but only the end of a wait for some. */
    final int chain;

    final int position;

    /** Shared between moments, and so without the moment's own position. */
    final int[] followed;

    Moment(int chain, int position, int[] followed) {
        this.chain = chain;
        this.position = position;
        this.followed = followed;
    }

    /** What follows all of some moments, and nothing else. */
    public static Moment join(Collection<Moment> moments) {
        int chains = 0;
        for (Moment moment : moments) {
            chains = Math.max(chains, Math.max(moment.followed.length, moment.chain + 1));
        }
        int[] followed = new int[chains];
        int[] merged = followed;
        for (Moment moment : moments) {
            for (int i = 0; moment.followed != merged && i < moment.followed.length; i++) {
                followed[i] = Math.max(followed[i], moment.followed[i]);
            }
            merged = moment.followed;
            if (moment.chain >= 0) {
                followed[moment.chain] = Math.max(followed[moment.chain], moment.position);
            }
        }
        return new Moment(-1, 0, followed);
    }

    /** What a command follows, without the command itself. */
    public Moment before() {
        return new Moment(chain, position - 1, followed);
    }

    /** Whether this command is the other moment, or ends before it. */
    public boolean precedes(Moment other) {
        return other.follows(chain, position);
    }

    /** Whether this follows, or is, every command that the other does. */
    public boolean includes(Moment other) {
        for (int i = 0; i < other.followed.length; i++) {
            if (other.followed[i] > 0 && !follows(i, other.followed[i])) {
                return false;
            }
        }
        return other.chain < 0 || other.precedes(this);
    }

    boolean follows(int otherChain, int otherPosition) {
        return otherChain == chain
                ? position >= otherPosition
                : otherChain < followed.length && followed[otherChain] >= otherPosition;
    }
}
