package dev.heterodyne.x86.lift;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded choices, and numbers that favour the edges at which arithmetic goes wrong. */
final class Dice {
    final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int limit) {
        return random.nextInt(limit);
    }

    /** Both ends are included. */
    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    boolean oneIn(int times) {
        return below(times) == 0;
    }

    int among(int... choices) {
        return choices[below(choices.length)];
    }

    <T> T among(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** Only the low bits are chosen with care. */
    long number(int bits) {
        return switch (below(8)) {
            case 0 -> between(-2, 2);
            case 1 -> (1L << (bits - 1)) + between(-2, 1);
            case 2 -> (oneIn(2) ? 1L : -1L) * (1L << below(bits)) + between(-1, 1);
            case 3 -> between(-70, 70);
            case 4 -> random.nextLong() >> (Long.SIZE - 1 - below(bits));
            default -> random.nextLong();
        };
    }

    /** Eight bytes of lanes of any one width. */
    long lanes() {
        int bits = among(8, 16, 32, 64, 64);
        long value = 0;
        for (int at = 0; at < Long.SIZE; at += bits) {
            value |= (number(bits) & -1L >>> -bits) << at;
        }
        return value;
    }

    /** Mostly within the data, at times across its pages, and now and then across or beyond one of its ends. */
    long address(int size, int alignment) {
        long address = switch (below(16)) {
            case 0 -> Layout.DATA + between(-size, size);
            case 1 -> Layout.DATA_END - between(0, 2 * size);
            case 2, 3 -> Layout.DATA + Layout.PAGE - between(0, size);
            default -> Layout.DATA + between(Layout.PAGE / 4, Layout.DATA_BYTES - Layout.PAGE / 4);
        };
        return address & -alignment;
    }
}
