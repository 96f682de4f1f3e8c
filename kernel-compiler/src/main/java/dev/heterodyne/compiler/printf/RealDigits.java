package dev.heterodyne.compiler.printf;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** The digits of a finite, unsigned double under %f, %e, %g and %a, rounded half to even from its exact value. */
final class RealDigits {
    private static final int DEFAULT_PRECISION = 6;
    private static final int LEAST_FIXED_EXPONENT = -4;
    private static final int FRACTION_BITS = Double.PRECISION - 1;
    private static final int FRACTION_NIBBLES = FRACTION_BITS / 4;

    private RealDigits() {}

    /** In lower case, and without the 0x of %a. */
    static String of(double value, Directive directive) {
        boolean point = directive.has('#');
        int precision = directive.precision() < 0 ? DEFAULT_PRECISION : directive.precision();
        return switch (Character.toLowerCase(directive.conversion())) {
            case 'f' -> fixed(new BigDecimal(value), precision, point);
            case 'e' -> scientific(round(value, precision + 1), precision, point);
            case 'g' -> general(value, Math.max(precision, 1), point);
            default -> hexadecimal(value, directive.precision(), point);
        };
    }

    private static BigDecimal round(double value, int digits) {
        return new BigDecimal(value).round(new MathContext(digits, RoundingMode.HALF_EVEN));
    }

    private static int exponentOf(BigDecimal value) {
        return value.precision() - value.scale() - 1;
    }

    private static String fixed(BigDecimal value, int precision, boolean point) {
        // Zeros past the exact digits are appended as text, which is far cheaper than scaling by them.
        int scale = Math.clamp(value.scale(), 0, precision);
        String digits = value.setScale(scale, RoundingMode.HALF_EVEN).toPlainString();
        return digits + (scale == 0 && (point || precision > 0) ? "." : "") + "0".repeat(precision - scale);
    }

    private static String scientific(BigDecimal rounded, int precision, boolean point) {
        int exponent = exponentOf(rounded);
        String sign = exponent < 0 ? "e-" : "e+";
        String padding = Math.abs(exponent) < 10 ? "0" : "";
        return fixed(rounded.scaleByPowerOfTen(-exponent), precision, point) + sign + padding + Math.abs(exponent);
    }

    private static String general(double value, int digits, boolean keepZeros) {
        BigDecimal rounded = round(value, digits).stripTrailingZeros();
        int shown = keepZeros ? digits : rounded.precision();
        int exponent = exponentOf(rounded);
        return exponent < LEAST_FIXED_EXPONENT || exponent >= digits
                ? scientific(rounded, shown - 1, keepZeros)
                : fixed(rounded, Math.max(shown - 1 - exponent, 0), keepZeros);
    }

    /** C leaves the first digit open. As in glibc it is 0 for a subnormal, else 1, and rounding may carry into it. */
    private static String hexadecimal(double value, int precision, boolean point) {
        int exponent = value == 0 ? 0 : Math.max(Math.getExponent(value), Double.MIN_EXPONENT);
        double significand = Math.scalb(value, -exponent);
        int needed = FRACTION_NIBBLES - Long.numberOfTrailingZeros((long) Math.scalb(significand, FRACTION_BITS)) / 4;
        int wanted = precision < 0 ? Math.max(needed, 0) : precision;
        int nibbles = Math.min(wanted, FRACTION_NIBBLES);
        String kept = Long.toHexString((long) Math.rint(Math.scalb(significand, 4 * nibbles)));
        String digits = "0".repeat(nibbles + 1 - kept.length()) + kept + "0".repeat(wanted - nibbles);
        String fraction = (point || wanted > 0 ? "." : "") + digits.substring(1);
        return digits.charAt(0) + fraction + (exponent < 0 ? "p" : "p+") + exponent;
    }
}
