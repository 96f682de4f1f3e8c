package dev.heterodyne.x86.lift;

/** Floating-point values that favour specials, subnormals, ties, and the ends of each format's range. */
final class FloatValues {
    /** The exponents at which something overflows or underflows, or stops fitting an integer. */
    private static final int[] EDGES = {
        0, 15, 24, 31, 53, 59, 63, 64, 127, -126, -149, 1023, -1022, -1074, 16383, -16382, -64
    };

    private final Dice dice;

    /** Of the last value, so that the next can cancel it, tie with it, or make a product at an end of the range. */
    private int lastPower;

    private long lastSignificand;

    FloatValues(Dice dice) {
        this.dice = dice;
    }

    /** Puts a value of 4, 8 or 10 bytes at a place. */
    void put(State state, int place, int size) {
        int exponentBits = size == 4 ? 8 : size == 8 ? 11 : 15;
        int precision = size == 4 ? 24 : size == 8 ? 53 : 64;
        int special = (1 << exponentBits) - 1;
        long significand = significand(precision);
        int field = Math.clamp(power(special / 2) + special / 2, 0, special - 1);
        switch (dice.below(32)) {
            case 0, 1 -> field = special;
            case 2, 3, 4, 5 -> {
                field = dice.among(0, special);
                significand = 0;
            }
            case 6, 7 -> {
                field = 0;
                significand >>>= dice.below(precision);
            }
            default -> {}
        }
        lastPower = field - special / 2;
        lastSignificand = significand;
        long head = (long) dice.below(2) << exponentBits | field;
        if (size < 10) {
            state.set(place, size, head << (precision - 1) | significand << 1 >>> (65 - precision));
        } else if (place >= 0) {
            // The wrong integer bit makes an unnormal, or a pseudo-denormal, -infinity or -NaN.
            boolean integerBit = (field != 0) != dice.oneIn(field == 0 ? 8 : 40);
            state.set(place, 8, (significand & Long.MAX_VALUE) | (integerBit ? Long.MIN_VALUE : 0));
            state.set(place + 8, 2, head);
        }
    }

    private int power(int bias) {
        int edge = dice.among(EDGES);
        int end = dice.oneIn(2) ? bias : 1 - bias - dice.among(0, 0, dice.below(64));
        return switch (dice.below(12)) {
            case 0, 1 -> lastPower + dice.among(0, 0, 1, -1);
            case 2 -> lastPower + dice.among(1, -1) * (dice.among(24, 53, 64, dice.below(130)) + dice.between(-1, 2));
            case 3 -> end - lastPower + dice.between(-1, 1);
            case 4 -> lastPower + dice.among(1, -1) * end + dice.between(-1, 1);
            case 5, 6 -> (Math.abs(edge) > bias ? end : edge) + dice.between(-2, 1);
            case 7 -> dice.between(-bias, bias);
            case 8 -> dice.between(-70, 70);
            default -> dice.between(-5, 5);
        };
    }

    private long significand(int precision) {
        long random = dice.random.nextLong();
        int cut = dice.among(24, 53, dice.between(1, 63), dice.between(1, 8));
        long last = 1L << -precision;
        return Long.MIN_VALUE
                | switch (dice.below(9)) {
                    case 0 -> dice.between(-2, 2) * last;
                    case 1 -> lastSignificand + dice.between(-1, 1) * last;
                    case 2 -> random & -1L << -cut;
                    case 3 -> ((random & -1L << -cut) | 1L << ~cut) + dice.among(0, 0, 1, -1) * last;
                    case 4 -> (-1L << ~cut) + dice.between(-1, 1) * last;
                    case 5 -> dice.oneIn(2) ? 0 : random >> cut;
                    default -> random;
                };
    }

    /** Packed decimal digits, with a sign. */
    void putDecimal(State state, int place) {
        int digits = dice.below(10);
        for (int i = 0; i < 9 && place >= 0; i++) {
            state.set(place + i, 1, i < digits ? dice.below(10) << 4 | dice.below(10) : 0);
            state.set(place + 9, 1, dice.below(256));
        }
    }
}
