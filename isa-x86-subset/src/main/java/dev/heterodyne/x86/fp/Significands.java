package dev.heterodyne.x86.fp;

/**
 * Quotients and roots of unsigned 128-bit integers. The host's doubles estimate one from below, then do the same for
 * what that leaves, after which it is at most one too small.
 */
final class Significands {
    /** A first estimate counts in fours, so that it fits a signed long. It errs by less than this many. */
    private static final long FIRST_MARGIN = 1 << 13;

    private static final double SECOND_MARGIN = 0x1p-10;

    private Significands() {}

    /** The divisor has its top bit set, and exceeds the high half. */
    static long quotient(long high, long low, long divisor) {
        double inverse = 1.0 / (double) (divisor >>> 11);
        long estimate = Math.max(0, (long) ((double) (high >>> 11) * inverse * 0x1p62) - FIRST_MARGIN) << 2;
        estimate += (long) (leftOver(high, low, estimate, divisor) * inverse * 0x1p13 - SECOND_MARGIN);
        return estimate != -1 && remainderHigh(high, low, estimate + 1, divisor) >= 0 ? estimate + 1 : estimate;
    }

    /** One of the top two bits is set. */
    static long root(long high, long low) {
        double root = Math.sqrt((double) (high >>> 2));
        long estimate = ((long) (root * 0x1p31) - FIRST_MARGIN) << 2;
        estimate += (long) (leftOver(high, low, estimate, estimate) / root * 0x1p-10 - SECOND_MARGIN);
        return estimate != -1 && remainderHigh(high, low, estimate + 1, estimate + 1) >= 0 ? estimate + 1 : estimate;
    }

    /** What a number exceeds a product by, in units of 2^24. */
    private static double leftOver(long high, long low, long a, long b) {
        return (double) (remainderHigh(high, low, a, b) << 40 | (low - a * b) >>> 24);
    }

    /** The high half of a number less a product. */
    static long remainderHigh(long high, long low, long a, long b) {
        return high - Math.unsignedMultiplyHigh(a, b) - (Long.compareUnsigned(low, a * b) < 0 ? 1 : 0);
    }
}
