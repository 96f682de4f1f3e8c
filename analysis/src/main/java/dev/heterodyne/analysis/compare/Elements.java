package dev.heterodyne.analysis.compare;

import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How the scalars of a buffer are read. A structure is taken as bytes.
 *
 * @param lanes the scalars that one element takes room for
 */
record Elements(String scalar, int bytes, int lanes) {
    private static final Pattern TYPE = Pattern.compile("(u?(?:char|short|int|long)|half|float|double)(\\d*)\\*");

    private static final int HALF_PRECISION = 11;

    static Elements of(String pointerType) {
        Matcher type = TYPE.matcher(pointerType.replace("unsigned ", "u").replace("atomic_", ""));
        if (!type.matches()) {
            return new Elements("uchar", 1, 1);
        }
        int bytes = switch (type.group(1).replaceFirst("^u", "")) {
            case "char" -> 1;
            case "short", "half" -> 2;
            case "int", "float" -> 4;
            default -> 8;
        };
        return new Elements(type.group(1), bytes, type.group(2).isEmpty() ? 1 : Integer.parseInt(type.group(2)));
    }

    boolean isFloating() {
        return scalar.equals("half") || scalar.equals("float") || scalar.equals("double");
    }

    /** The fourth scalar of a 3-vector is padding. */
    boolean isPadding(long index) {
        return lanes == 3 && index % 4 == 3;
    }

    int room() {
        return lanes == 3 ? 4 : lanes;
    }

    /** Sign-extended. */
    long bitsAt(ByteBuffer buffer, int offset) {
        return bytes == 1
                ? buffer.get(offset)
                : bytes == 2 ? buffer.getShort(offset) : bytes == 4 ? buffer.getInt(offset) : buffer.getLong(offset);
    }

    double real(long bits) {
        return bytes == 2
                ? Float.float16ToFloat((short) bits)
                : bytes == 4 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    /** How many representable values apart two floats are. Two NaNs are equal, and so are the two zeros. */
    double ulpsBetween(long a, long b) {
        if (!Double.isFinite(real(a)) || !Double.isFinite(real(b))) {
            return Double.compare(real(a), real(b)) == 0 ? 0 : Double.POSITIVE_INFINITY;
        }
        long magnitude = -1L >>> (Long.SIZE - Byte.SIZE * bytes + 1);
        return (a < 0) == (b < 0)
                ? Math.abs((a & magnitude) - (b & magnitude))
                : (double) (a & magnitude) + (double) (b & magnitude);
    }

    double ulpOf(double magnitude) {
        return Math.scalb(
                Math.ulp(magnitude),
                bytes == 2 ? Double.PRECISION - HALF_PRECISION : bytes == 4 ? Double.PRECISION - Float.PRECISION : 0);
    }

    String format(long bits) {
        if (isFloating()) {
            return bytes == Double.BYTES ? Double.toString(real(bits)) : Float.toString((float) real(bits));
        }
        return scalar.startsWith("u")
                ? Long.toUnsignedString(bits & (-1L >>> -(Byte.SIZE * bytes)))
                : Long.toString(bits);
    }
}
