package dev.heterodyne.x86.fp;

/** The sum of two doubles, of which the second lies below the first one's last place: about 104 bits. */
record Wide(double high, double low) {
    static final Wide ONE = of(1);

    static Wide of(double value) {
        return new Wide(value, 0);
    }

    /** The magnitude of a finite number that is not zero, scaled to lie from 1 up to 2. */
    static Wide significandOf(Extended value) {
        return of(value.normalSignificand(), 0);
    }

    /** The top bit of the 128 stands for 1. */
    static Wide of(long high, long low) {
        return ordered((double) (high >>> 11) * 0x1p-52, (double) ((high & 0x7ff) << 52 | low >>> 12) * 0x1p-115);
    }

    static Wide of(X87Constant constant) {
        return of(constant.high, constant.low).scaled(constant.power);
    }

    /** The sum of two of which the first is the larger. */
    private static Wide ordered(double large, double small) {
        double sum = large + small;
        return new Wide(sum, small - (sum - large));
    }

    Wide plus(Wide other) {
        double sum = high + other.high;
        double taken = sum - high;
        return ordered(sum, (high - (sum - taken)) + (other.high - taken) + (low + other.low));
    }

    Wide minus(Wide other) {
        return plus(other.negated());
    }

    Wide negated() {
        return new Wide(-high, -low);
    }

    Wide times(Wide other) {
        double product = high * other.high;
        return ordered(product, Math.fma(high, other.high, -product) + (high * other.low + low * other.high));
    }

    Wide over(Wide other) {
        double quotient = high / other.high;
        return ordered(quotient, (Math.fma(-quotient, other.high, high) + low - quotient * other.low) / other.high);
    }

    /** Times a power of two. */
    Wide scaled(int power) {
        double factor = Math.scalb(1.0, power);
        return new Wide(high * factor, low * factor);
    }

    /** Rounds this times a power of two, with its sign changed if another is negative. It is not zero. */
    void round(Rounder rounder, int sign, int power) {
        int exponent = Math.getExponent(high);
        Wide integer = (high < 0 ? negated() : this).scaled(61 - exponent);
        double floor = Math.floor(integer.low);
        long fraction = (long) ((integer.low - floor) * 0x1p63) << 1;
        rounder.normaliseAndRound(
                high < 0 ? sign ^ Extended.SIGN : sign,
                Extended.BIAS + power + exponent + 2,
                (long) integer.high + (long) floor,
                fraction);
    }
}
