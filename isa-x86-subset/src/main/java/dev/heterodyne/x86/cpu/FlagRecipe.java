package dev.heterodyne.x86.cpu;

/**
 * Most instructions set flags that nothing reads, so they only record a recipe and two values. Integers among those are
 * sign-extended from the operation's size, which keeps both their signed and their unsigned order.
 */
public final class FlagRecipe {
    /** The second value is the flags. */
    public static final int BITS = 0;

    /** The first is a result, which gives ZF, SF and PF. The second has the other flags. */
    public static final int RESULT = 1;

    /** The bits of two doubles, compared as by {@code ucomisd}. */
    public static final int REALS = 2;

    /** The two operands of an addition, or of a subtraction. Their size in bytes is added to these. */
    public static final int SUM = 0x10;

    public static final int DIFFERENCE = 0x20;
    public static final int SIZE_MASK = 0xf;

    private FlagRecipe() {}

    /** While all the flags are dead, the values may be those of another recipe. Even then, no other bit is set. */
    public static long evaluate(long recipe, long first, long second) {
        return switch ((int) recipe) {
            case BITS -> second & Rflags.ARITHMETIC;
            case RESULT -> ofResult(first) | (second & Rflags.ARITHMETIC);
            case REALS -> ofReals(Double.longBitsToDouble(first), Double.longBitsToDouble(second));
            default -> {
                int spareBits = -Byte.SIZE * (int) (recipe & SIZE_MASK);
                yield recipe < DIFFERENCE ? ofSum(first, second, spareBits) : ofDifference(first, second, spareBits);
            }
        };
    }

    private static long ofResult(long result) {
        return (result == 0 ? Rflags.ZF : 0)
                | (result < 0 ? Rflags.SF : 0)
                | (Long.bitCount(result & 0xff) % 2 == 0 ? Rflags.PF : 0);
    }

    private static long ofSum(long left, long right, int spareBits) {
        long result = (left + right) << spareBits >> spareBits;
        return ofResult(result)
                | (Long.compareUnsigned(result, left) < 0 ? Rflags.CF : 0)
                | ((left ^ right ^ result) & Rflags.AF)
                | (((left ^ result) & (right ^ result)) < 0 ? Rflags.OF : 0);
    }

    private static long ofDifference(long left, long right, int spareBits) {
        long result = (left - right) << spareBits >> spareBits;
        return ofResult(result)
                | (Long.compareUnsigned(left, right) < 0 ? Rflags.CF : 0)
                | ((left ^ right ^ result) & Rflags.AF)
                | (((left ^ right) & (left ^ result)) < 0 ? Rflags.OF : 0);
    }

    private static long ofReals(double left, double right) {
        return left > right
                ? 0
                : left < right ? Rflags.CF : left == right ? Rflags.ZF : Rflags.ZF | Rflags.PF | Rflags.CF;
    }
}
