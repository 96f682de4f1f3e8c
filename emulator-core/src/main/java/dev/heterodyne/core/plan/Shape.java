package dev.heterodyne.core.plan;

import dev.heterodyne.core.ir.Type;

/**
 * How a value differs from lane to lane. If it is linear, lane i holds the first lane's value plus i strides, with
 * wrapping, and only that first value is computed. A uniform value is one whose stride is zero.
 *
 * @param zeros how many low bits of the first lane's value are known to be zero
 */
public record Shape(boolean linear, long stride, int zeros) {
    static final Shape VARYING = new Shape(false, 0, 0);

    static Shape uniform(int zeros) {
        return of(Type.I64, 0, zeros);
    }

    static Shape of(Type type, long stride, int zeros) {
        return new Shape(true, type.canonical(stride), Math.min(zeros, Long.SIZE));
    }

    static Shape varying(int zeros) {
        return new Shape(false, 0, Math.min(zeros, Long.SIZE));
    }

    public boolean isUniform() {
        return linear && stride == 0;
    }

    /** How many low bits are zero in every lane. */
    public int zerosInAllLanes() {
        return Math.min(zeros, Long.numberOfTrailingZeros(stride));
    }

    /** Written out, because a record's own would have the first launch wait for method handles to be made. */
    boolean isSameAs(Shape other) {
        return linear == other.linear && stride == other.stride && zeros == other.zeros;
    }

    /** The most that can be said of a value that may have either shape. */
    Shape meet(Shape other) {
        if (linear && other.linear && stride == other.stride) {
            return zeros <= other.zeros ? this : other;
        }
        int shared = Math.min(zerosInAllLanes(), other.zerosInAllLanes());
        return !linear && zeros == shared ? this : varying(shared);
    }

    /**
     * The bits in which the lanes differ, if they are the first lane's value with just those bits set. If adding a
     * stride may carry further, all bits.
     */
    long laneBits(int lanes) {
        if (stride == 0) {
            return 0;
        }
        long top = 2 * Long.highestOneBit(stride * (lanes - 1));
        boolean contained = stride > 0 && stride < 1 << 20 && Long.numberOfTrailingZeros(top) <= zeros;
        return contained ? top - Long.lowestOneBit(stride) : -1;
    }
}
