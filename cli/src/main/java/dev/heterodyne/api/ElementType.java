package dev.heterodyne.api;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The scalar types of a launch file. A value is held as a long: an integer extended, a float as its bits. */
enum ElementType {
    CHAR(1, true),
    UCHAR(1, false),
    SHORT(2, true),
    USHORT(2, false),
    INT(4, true),
    UINT(4, false),
    LONG(8, true),
    ULONG(8, false),
    FLOAT(4, true),
    DOUBLE(8, true);

    private static final Pattern DECIMAL = Pattern.compile("[-+]?([0-9]++\\.?[0-9]*+|\\.[0-9]++)([eE][-+]?[0-9]++)?");
    private static final Pattern HEX_PREFIX = Pattern.compile("(?<=^[-+]?)0[xX](?=\\p{XDigit})");

    /** The precision with which C++ streams, and so Oclgrind, print floating-point numbers. */
    private static final MathContext PRINTED_DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);

    private final int bytes;
    private final boolean signed;

    ElementType(int bytes, boolean signed) {
        this.bytes = bytes;
        this.signed = signed;
    }

    static @Nullable ElementType named(String name) {
        for (ElementType type : values()) {
            if (type.name().equalsIgnoreCase(name)) {
                return type;
            }
        }
        return null;
    }

    /** The type of the elements of an OpenCL type such as {@code float4*}, if it has one of these. */
    static @Nullable ElementType ofOpenCl(String typeName) {
        int end = typeName.length();
        while (end > 0 && (typeName.charAt(end - 1) == '*' || Character.isDigit(typeName.charAt(end - 1)))) {
            end--;
        }
        ElementType type = named(typeName.substring(0, end));
        return type != null && typeName.startsWith(type.toString()) ? type : null;
    }

    int bytes() {
        return bytes;
    }

    boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    /**
     * Reads a value. As in C++, an unsigned type takes a negative number modulo its range.
     *
     * @throws NumberFormatException if the word is not a value of this type
     */
    long parse(String word, boolean hex) {
        if (isFloating()) {
            if (!DECIMAL.matcher(word).matches()) {
                throw new NumberFormatException();
            }
            double value = this == FLOAT ? Float.parseFloat(word) : Double.parseDouble(word);
            if (Double.isInfinite(value)) {
                throw new NumberFormatException();
            }
            return fromDouble(value);
        }
        BigInteger value = hex ? new BigInteger(HEX_PREFIX.matcher(word).replaceFirst(""), 16) : new BigInteger(word);
        if (signed ? value.bitLength() >= bits() : value.abs().bitLength() > bits()) {
            throw new NumberFormatException();
        }
        return extend(value.longValue());
    }

    /** The sum, rounded or wrapped to this type. */
    long add(long a, long b) {
        return isFloating() ? fromDouble(toDouble(a) + toDouble(b)) : extend(a + b);
    }

    boolean equal(long a, long b) {
        return isFloating() ? toDouble(a) == toDouble(b) : a == b;
    }

    long read(MemorySegment memory, long index) {
        long raw = switch (bytes) {
            case 1 -> memory.get(JAVA_BYTE, index);
            case 2 -> memory.getAtIndex(JAVA_SHORT_UNALIGNED, index);
            case 4 -> memory.getAtIndex(JAVA_INT_UNALIGNED, index);
            default -> memory.getAtIndex(JAVA_LONG_UNALIGNED, index);
        };
        return extend(raw);
    }

    void write(MemorySegment memory, long index, long value) {
        switch (bytes) {
            case 1 -> memory.set(JAVA_BYTE, index, (byte) value);
            case 2 -> memory.setAtIndex(JAVA_SHORT_UNALIGNED, index, (short) value);
            case 4 -> memory.setAtIndex(JAVA_INT_UNALIGNED, index, (int) value);
            default -> memory.setAtIndex(JAVA_LONG_UNALIGNED, index, value);
        }
    }

    /** The text that Oclgrind prints. With hex, that pads even a float with zeros, and widens a char to an int. */
    String format(long value, boolean hex) {
        if (!hex) {
            return isFloating() ? formatFloating(value) : signed ? Long.toString(value) : Long.toUnsignedString(value);
        }
        int shownBits = this == CHAR ? Integer.SIZE : bits();
        String digits = isFloating() ? formatFloating(value) : Long.toHexString(value & -1L >>> -shownBits);
        return "0x" + "0".repeat(Math.max(0, 2 * bytes - digits.length())) + digits;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** C's {@code %g}. */
    private String formatFloating(long value) {
        double magnitude = Math.abs(toDouble(value));
        String sign = value < 0 ? "-" : "";
        if (!Double.isFinite(magnitude)) {
            return sign + (Double.isNaN(magnitude) ? "nan" : "inf");
        }
        BigDecimal rounded = new BigDecimal(magnitude).round(PRINTED_DIGITS).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        if (exponent >= -4 && exponent < PRINTED_DIGITS.getPrecision()) {
            return sign + rounded.toPlainString();
        }
        return sign
                + rounded.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    private int bits() {
        return bytes * Byte.SIZE;
    }

    private long extend(long raw) {
        int unused = Long.SIZE - bits();
        return signed ? raw << unused >> unused : raw << unused >>> unused;
    }

    private double toDouble(long value) {
        return this == FLOAT ? Float.intBitsToFloat((int) value) : Double.longBitsToDouble(value);
    }

    private long fromDouble(double value) {
        return this == FLOAT ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
    }
}
