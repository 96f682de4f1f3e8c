package dev.heterodyne.core.plan;

import dev.heterodyne.core.ir.Type;

/**
 * The signed values that an integer can take.
 *
 * @param root for a pointer, the extent whose variable or argument the bounds are relative to; else {@link #ABSOLUTE}
 */
record Range(long low, long high, int root) {
    static final int ABSOLUTE = -1;

    /** Bounds stay within this, so that sums of two cannot overflow. */
    private static final long LIMIT = 1L << 61;

    private static final Range ANY_INT = new Range(Integer.MIN_VALUE, Integer.MAX_VALUE, ABSOLUTE);
    private static final Range ANY_LONG = new Range(Long.MIN_VALUE, Long.MAX_VALUE, ABSOLUTE);

    static Range any(Type type) {
        return type == Type.I32 ? ANY_INT : ANY_LONG;
    }

    /** The range of a result whose true value has these bounds: anything, if it may wrap. */
    static Range of(Type type, long low, long high, int root) {
        Range range = new Range(low, high, root);
        return (type == Type.I32 ? range.fitsInt() : range.isBounded()) ? range : any(type);
    }

    static Range of(Type type, long low, long high) {
        return of(type, low, high, ABSOLUTE);
    }

    boolean isBounded() {
        return low >= -LIMIT && high <= LIMIT;
    }

    boolean fitsInt() {
        return low >= Integer.MIN_VALUE && high <= Integer.MAX_VALUE;
    }

    boolean isNatural() {
        return low >= 0;
    }

    Range plus(Type type, Range other) {
        boolean known = isBounded() && other.isBounded() && (root == ABSOLUTE || other.root == ABSOLUTE);
        return known ? of(type, low + other.low, high + other.high, Math.max(root, other.root)) : any(type);
    }

    Range times(Type type, Range other) {
        double most = Math.max(-(double) low, (double) high) * Math.max(-(double) other.low, (double) other.high);
        if (most > (double) LIMIT) {
            return any(type);
        }
        long a = low * other.low;
        long b = low * other.high;
        long c = high * other.low;
        long d = high * other.high;
        return of(type, Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d)));
    }

    Range union(Type type, Range other) {
        return root == other.root ? of(type, Math.min(low, other.low), Math.max(high, other.high), root) : any(type);
    }
}
