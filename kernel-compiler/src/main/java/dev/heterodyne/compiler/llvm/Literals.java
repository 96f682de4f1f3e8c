package dev.heterodyne.compiler.llvm;

import java.math.BigInteger;

/** Turns the spelling of a number into its bits. */
final class Literals {
    private Literals() {}

    static Value.Literal read(Cursor in, LlvmType type) {
        try {
            if (type.kind() == LlvmType.Kind.FLOAT) {
                return new Value.Literal(type, new long[] {floatBits(in, type.bits())});
            }
            return new Value.Literal(type, type.bits() <= 64 ? new long[] {in.number()} : limbs(in.word(), type));
        } catch (NumberFormatException e) {
            throw in.error("a number is malformed");
        }
    }

    private static long[] limbs(String digits, LlvmType type) {
        BigInteger value = new BigInteger(digits);
        long[] limbs = new long[Math.ceilDiv(type.bits(), 64)];
        for (int i = 0; i < limbs.length; i++) {
            limbs[i] = value.shiftRight(64 * i).longValue();
        }
        return limbs;
    }

    private static long floatBits(Cursor in, int width) {
        String word = in.word();
        if (word.startsWith("0xH") || word.startsWith("f0x")) {
            return Long.parseUnsignedLong(word.substring(3), 16);
        } else if (word.startsWith("0x")) {
            return narrowed(Long.parseUnsignedLong(word.substring(2), 16), width);
        } else if (word.endsWith("inf") || word.endsWith("nan")) {
            return notFinite(word, in, width);
        }
        // Later releases write the shortest decimal that identifies a float, which a double would round twice.
        return width == 32
                ? Float.floatToRawIntBits(Float.parseFloat(word))
                : narrowed(Double.doubleToRawLongBits(Double.parseDouble(word)), width);
    }

    /** Reads {@code +inf}, {@code -qnan}, {@code +nan(0x1)} or {@code +snan(0x1)}. */
    private static long notFinite(String word, Cursor in, int width) {
        long payload = 0;
        if (in.accept('(')) {
            payload = Long.decode(in.word());
            in.expect(')');
        }
        boolean quiet = word.endsWith("nan") && !word.endsWith("snan");
        return withTopExponent(word.startsWith("-"), payload | (quiet ? 1L << (fractionBits(width) - 1) : 0), width);
    }

    /** A NaN is narrowed by hand, since its bits may be an integer in disguise and a cast would change them. */
    private static long narrowed(long bits, int width) {
        double value = Double.longBitsToDouble(bits);
        if (width == 64) {
            return bits;
        } else if (Double.isNaN(value)) {
            return withTopExponent(bits < 0, (bits << 12) >>> (64 - fractionBits(width)), width);
        }
        return width == 32 ? Float.floatToRawIntBits((float) value) : Float.floatToFloat16((float) value);
    }

    private static long withTopExponent(boolean negative, long fraction, int width) {
        long sign = 1L << (width - 1);
        return (negative ? sign : 0) | (sign - (1L << fractionBits(width))) | fraction;
    }

    private static int fractionBits(int width) {
        return width == 64 ? 52 : width == 32 ? 23 : 10;
    }
}
