package dev.heterodyne.hsail.real;

/** A direction of rounding, in the order in which BRIG numbers them. */
public enum Rounding {
    NEAR,
    ZERO,
    UP,
    DOWN;

    private static final Rounding[] ALL = values();

    /** Of a value of an instruction's rounding field, to a float or to an integer, other than none and default. */
    public static Rounding ofField(int value) {
        return ALL[(value - 2) % ALL.length];
    }

    public double toWhole(double value) {
        return switch (this) {
            case NEAR -> Math.rint(value);
            case ZERO -> Math.copySign(Math.floor(Math.abs(value)), value);
            case UP -> Math.ceil(value);
            case DOWN -> Math.floor(value);
        };
    }

    /** 1 if this direction rounds a value of that sign upward, -1 if downward, and 0 for the nearest. */
    int pull(double value) {
        return switch (this) {
            case NEAR -> 0;
            case UP -> 1;
            case DOWN -> -1;
            case ZERO -> Math.copySign(1, value) < 0 ? 1 : -1;
        };
    }
}
