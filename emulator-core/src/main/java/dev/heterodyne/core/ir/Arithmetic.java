package dev.heterodyne.core.ir;

/**
 * What each arithmetic operation yields. The interpreter and the constant folder call {@link #evaluate}; generated code
 * calls the other methods where the JVM has no instruction with the same meaning.
 */
public final class Arithmetic {
    private Arithmetic() {}

    /**
     * Operands and result are bits in the form of {@link Type#canonical}. Operands that the operation lacks are ignored.
     *
     * @param operand the type of the first operand
     */
    public static long evaluate(Op op, Type result, Type operand, long a, long b, long c) {
        if (op == Op.SELECT) {
            return a != 0 ? b : c;
        }
        return switch (operand) {
            case I1, I32 -> onInts(op, result, (int) a, (int) b);
            case I64 -> onLongs(op, result, a, b);
            case F32 -> onFloats(op, result, (int) a, (int) b, (int) c);
            case F64 -> onDoubles(op, result, a, b, c);
            case VOID -> throw undefined(op, operand);
        };
    }

    @SuppressWarnings("NarrowCalculation") // These operations wrap at 32 bits.
    private static long onInts(Op op, Type result, int a, int b) {
        return switch (op) {
            case ADD -> (long) (a + b);
            case SUB -> (long) (a - b);
            case MUL -> (long) (a * b);
            case MULHI_S -> mulhiS(a, b);
            case MULHI_U -> mulhiU(a, b);
            case DIV_S -> divS(a, b);
            case DIV_U -> divU(a, b);
            case REM_S -> remS(a, b);
            case REM_U -> remU(a, b);
            case MIN_S -> Math.min(a, b);
            case MIN_U -> minU(a, b);
            case MAX_S -> Math.max(a, b);
            case MAX_U -> maxU(a, b);
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case SHL -> (long) (a << b);
            case SHR_S -> a >> b;
            case SHR_U -> a >>> b;
            case ROTL -> Integer.rotateLeft(a, b);
            case POPCOUNT -> Integer.bitCount(a);
            case CLZ -> Integer.numberOfLeadingZeros(a);
            case CTZ -> Integer.numberOfTrailingZeros(a);
            // Sign extension keeps both the signed and the unsigned order.
            case EQ, NE, LT_S, LE_S, LT_U, LE_U, S_TO_F -> onLongs(op, result, a, b);
            case SEXT, BITCAST -> a;
            case ZEXT -> Integer.toUnsignedLong(a);
            case U_TO_F -> result == Type.F32 ? bits(unsignedToFloat(a)) : bits(unsignedToDouble(a));
            case HALF_TO_F -> bits(halfToFloat(a));
            default -> throw undefined(op, Type.I32);
        };
    }

    private static long onLongs(Op op, Type result, long a, long b) {
        return switch (op) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case MULHI_S -> mulhiS(a, b);
            case MULHI_U -> mulhiU(a, b);
            case DIV_S -> divS(a, b);
            case DIV_U -> divU(a, b);
            case REM_S -> remS(a, b);
            case REM_U -> remU(a, b);
            case MIN_S -> Math.min(a, b);
            case MIN_U -> minU(a, b);
            case MAX_S -> Math.max(a, b);
            case MAX_U -> maxU(a, b);
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case SHL -> a << b;
            case SHR_S -> a >> b;
            case SHR_U -> a >>> b;
            case ROTL -> Long.rotateLeft(a, (int) b);
            case POPCOUNT -> Long.bitCount(a);
            case CLZ -> Long.numberOfLeadingZeros(a);
            case CTZ -> Long.numberOfTrailingZeros(a);
            case EQ -> bit(a == b);
            case NE -> bit(a != b);
            case LT_S -> bit(a < b);
            case LE_S -> bit(a <= b);
            case LT_U -> bit(Long.compareUnsigned(a, b) < 0);
            case LE_U -> bit(Long.compareUnsigned(a, b) <= 0);
            case NARROW -> (int) a;
            case BITCAST -> a;
            case S_TO_F -> result == Type.F32 ? bits((float) a) : bits((double) a);
            case U_TO_F -> result == Type.F32 ? bits(unsignedToFloat(a)) : bits(unsignedToDouble(a));
            default -> throw undefined(op, Type.I64);
        };
    }

    private static long onFloats(Op op, Type result, int bitsA, int bitsB, int bitsC) {
        float a = Float.intBitsToFloat(bitsA);
        float b = Float.intBitsToFloat(bitsB);
        return switch (op) {
            case FADD -> bits(a + b);
            case FSUB -> bits(a - b);
            case FMUL -> bits(a * b);
            case FDIV -> bits(a / b);
            case FMIN -> bits(fmin(a, b));
            case FMAX -> bits(fmax(a, b));
            case COPYSIGN -> (bitsA & Integer.MAX_VALUE) | (bitsB & Integer.MIN_VALUE);
            case FMA -> bits(Math.fma(a, b, Float.intBitsToFloat(bitsC)));
            case FSQRT -> bits(sqrt(a));
            case FNEG -> bitsA ^ Integer.MIN_VALUE;
            case FABS -> bitsA & Integer.MAX_VALUE;
            case FLOOR -> bits(floor(a));
            case CEIL -> bits(ceil(a));
            case TRUNC -> bits(trunc(a));
            case RINT -> bits(rint(a));
            case FEQ, FNE, FLT, FLE, F_TO_S, F_TO_U -> toInteger(op, result, a, b);
            case F_RESIZE -> bits((double) a);
            case BITCAST -> bitsA;
            case F_TO_HALF -> floatToHalf(a);
            default -> throw undefined(op, Type.F32);
        };
    }

    private static long onDoubles(Op op, Type result, long bitsA, long bitsB, long bitsC) {
        double a = Double.longBitsToDouble(bitsA);
        double b = Double.longBitsToDouble(bitsB);
        return switch (op) {
            case FADD -> bits(a + b);
            case FSUB -> bits(a - b);
            case FMUL -> bits(a * b);
            case FDIV -> bits(a / b);
            case FMIN -> bits(fmin(a, b));
            case FMAX -> bits(fmax(a, b));
            case COPYSIGN -> (bitsA & Long.MAX_VALUE) | (bitsB & Long.MIN_VALUE);
            case FMA -> bits(Math.fma(a, b, Double.longBitsToDouble(bitsC)));
            case FSQRT -> bits(sqrt(a));
            case FNEG -> bitsA ^ Long.MIN_VALUE;
            case FABS -> bitsA & Long.MAX_VALUE;
            case FLOOR -> bits(floor(a));
            case CEIL -> bits(ceil(a));
            case TRUNC -> bits(trunc(a));
            case RINT -> bits(rint(a));
            case FEQ, FNE, FLT, FLE, F_TO_S, F_TO_U -> toInteger(op, result, a, b);
            case F_RESIZE -> bits((float) a);
            case BITCAST -> bitsA;
            default -> throw undefined(op, Type.F64);
        };
    }

    /** Operations that give the same answer when a float is first widened. */
    private static long toInteger(Op op, Type result, double a, double b) {
        return switch (op) {
            case FEQ -> bit(a == b);
            case FNE -> bit(a != b);
            case FLT -> bit(a < b);
            case FLE -> bit(a <= b);
            case F_TO_S -> result == Type.I32 ? (int) a : (long) a;
            case F_TO_U -> result == Type.I32 ? toUnsignedInt(a) : toUnsignedLong(a);
            default -> throw undefined(op, Type.F64);
        };
    }

    private static IllegalArgumentException undefined(Op op, Type operand) {
        return new IllegalArgumentException(op + " is no arithmetic on " + operand);
    }

    private static long bit(boolean value) {
        return value ? 1 : 0;
    }

    private static long bits(float value) {
        return Float.floatToRawIntBits(value);
    }

    private static long bits(double value) {
        return Double.doubleToRawLongBits(value);
    }

    public static int mulhiS(int a, int b) {
        return (int) (((long) a * b) >> 32);
    }

    public static long mulhiS(long a, long b) {
        return Math.multiplyHigh(a, b);
    }

    public static int mulhiU(int a, int b) {
        return (int) ((Integer.toUnsignedLong(a) * Integer.toUnsignedLong(b)) >>> 32);
    }

    public static long mulhiU(long a, long b) {
        return Math.unsignedMultiplyHigh(a, b);
    }

    public static int divS(int a, int b) {
        return b == 0 ? 0 : a / b;
    }

    public static long divS(long a, long b) {
        return b == 0 ? 0 : a / b;
    }

    public static int divU(int a, int b) {
        return b == 0 ? 0 : Integer.divideUnsigned(a, b);
    }

    public static long divU(long a, long b) {
        return b == 0 ? 0 : Long.divideUnsigned(a, b);
    }

    public static int remS(int a, int b) {
        return b == 0 ? 0 : a % b;
    }

    public static long remS(long a, long b) {
        return b == 0 ? 0 : a % b;
    }

    public static int remU(int a, int b) {
        return b == 0 ? 0 : Integer.remainderUnsigned(a, b);
    }

    public static long remU(long a, long b) {
        return b == 0 ? 0 : Long.remainderUnsigned(a, b);
    }

    public static int minU(int a, int b) {
        return Integer.compareUnsigned(a, b) < 0 ? a : b;
    }

    public static long minU(long a, long b) {
        return Long.compareUnsigned(a, b) < 0 ? a : b;
    }

    public static int maxU(int a, int b) {
        return Integer.compareUnsigned(a, b) < 0 ? b : a;
    }

    public static long maxU(long a, long b) {
        return Long.compareUnsigned(a, b) < 0 ? b : a;
    }

    public static float fmin(float a, float b) {
        return b < a || Float.isNaN(a) ? b : a;
    }

    public static double fmin(double a, double b) {
        return b < a || Double.isNaN(a) ? b : a;
    }

    public static float fmax(float a, float b) {
        return b > a || Float.isNaN(a) ? b : a;
    }

    public static double fmax(double a, double b) {
        return b > a || Double.isNaN(a) ? b : a;
    }

    public static float sqrt(float a) {
        return (float) Math.sqrt(a);
    }

    public static double sqrt(double a) {
        return Math.sqrt(a);
    }

    public static float floor(float a) {
        return (float) Math.floor(a);
    }

    public static double floor(double a) {
        return Math.floor(a);
    }

    public static float ceil(float a) {
        return (float) Math.ceil(a);
    }

    public static double ceil(double a) {
        return Math.ceil(a);
    }

    public static float trunc(float a) {
        return (float) trunc((double) a);
    }

    public static double trunc(double a) {
        return Math.copySign(Math.floor(Math.abs(a)), a);
    }

    public static float rint(float a) {
        return (float) Math.rint(a);
    }

    public static double rint(double a) {
        return Math.rint(a);
    }

    public static float unsignedToFloat(int a) {
        return (float) Integer.toUnsignedLong(a);
    }

    /** The bit that halving loses is kept as a sticky bit, so there is only one rounding. */
    public static float unsignedToFloat(long a) {
        return a >= 0 ? (float) a : (float) ((a >>> 1) | (a & 1)) * 2;
    }

    public static double unsignedToDouble(int a) {
        return (double) Integer.toUnsignedLong(a);
    }

    public static double unsignedToDouble(long a) {
        return a >= 0 ? (double) a : (double) ((a >>> 1) | (a & 1)) * 2;
    }

    public static int toUnsignedInt(float a) {
        return toUnsignedInt((double) a);
    }

    public static int toUnsignedInt(double a) {
        return (int) Math.min(Math.max((long) a, 0), 0xffffffffL);
    }

    public static long toUnsignedLong(float a) {
        return toUnsignedLong((double) a);
    }

    public static long toUnsignedLong(double a) {
        return a >= 0x1p63 ? (long) (a - 0x1p63) | Long.MIN_VALUE : Math.max((long) a, 0);
    }

    public static float halfToFloat(int a) {
        return Float.float16ToFloat((short) a);
    }

    public static int floatToHalf(float a) {
        return Float.floatToFloat16(a) & 0xffff;
    }
}
