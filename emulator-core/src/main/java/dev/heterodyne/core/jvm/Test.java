package dev.heterodyne.core.jvm;

/** A comparison of two values of one form. Only {@code NE} holds of a NaN. */
public enum Test {
    EQ,
    NE,
    LT,
    LE,
    BELOW,
    BELOW_OR_EQUAL;

    boolean isUnsigned() {
        return this == BELOW || this == BELOW_OR_EQUAL;
    }

    boolean holds(long left, long right) {
        return switch (this) {
            case EQ -> left == right;
            case NE -> left != right;
            case LT -> left < right;
            case LE -> left <= right;
            case BELOW -> Long.compareUnsigned(left, right) < 0;
            case BELOW_OR_EQUAL -> Long.compareUnsigned(left, right) <= 0;
        };
    }
}
