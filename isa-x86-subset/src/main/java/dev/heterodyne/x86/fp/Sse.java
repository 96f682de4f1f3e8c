package dev.heterodyne.x86.fp;

/** MXCSR, and the operations on one lane that obey it. Values are bits, in a {@link Format}. */
public final class Sse {
    public static final int INITIAL = 0x1f80;

    /** To set any other bit is a general-protection fault. */
    public static final int DEFINED = 0xffff;

    private static final int DENORMALS_ARE_ZERO = 1 << 6;
    private static final int MASKS_SHIFT = 7;
    private static final int ROUNDING_SHIFT = 13;
    private static final int FLUSH_TO_ZERO = 1 << 15;

    /** In the usual state these bits are set, and those of the modes are clear. */
    private static final int USUAL =
            Exceptions.INEXACT | (Exceptions.DENORMAL | Exceptions.UNDERFLOW | Exceptions.INEXACT) << MASKS_SHIFT;

    private static final int MODES = DENORMALS_ARE_ZERO | 3 << ROUNDING_SHIFT | FLUSH_TO_ZERO;

    /** Almost the largest double, with the largest float as its low half. */
    private static final long LARGEST = 0x7fef_ffff_7f7f_ffffL;

    private final SoftFloat math = new SoftFloat();
    private final Extended first = new Extended();
    private final Extended second = new Extended();
    private int mxcsr = INITIAL;

    /** While any exception is unmasked, those that the lanes of the running instruction have raised. */
    private int held;

    public int mxcsr() {
        return mxcsr;
    }

    public void setMxcsr(int bits) {
        mxcsr = bits;
    }

    private int masks() {
        return mxcsr >> MASKS_SHIFT & Exceptions.ALL;
    }

    private int direction() {
        return mxcsr >> ROUNDING_SHIFT & 3;
    }

    public boolean masksAll() {
        return masks() == Exceptions.ALL;
    }

    /**
     * Bounds the results that the host's own arithmetic may give. It is positive in the usual state, where rounding is
     * to nearest and one more inexact result changes nothing. Otherwise it is -1, which is a NaN both as a double and,
     * in its low half, as a float.
     */
    public long quickLimit() {
        return (mxcsr & (USUAL | MODES)) == USUAL ? LARGEST : -1;
    }

    private void raise(int flags) {
        if (masksAll()) {
            mxcsr |= flags & Exceptions.ALL;
        } else {
            held |= flags & Exceptions.ALL;
        }
    }

    /** Must end each instruction unless {@link #masksAll}. Returns whether that is to trap, and write nothing. */
    public boolean settle() {
        int unmasked = held & ~masks();
        mxcsr |= (unmasked & Exceptions.OF_OPERANDS) != 0 ? held & Exceptions.OF_OPERANDS : held;
        held = 0;
        return unmasked != 0;
    }

    private long flushed(Format format, long bits) {
        return (mxcsr & DENORMALS_ARE_ZERO) != 0 && format.isDenormal(bits) ? format.zeroLike(bits) : bits;
    }

    /** Returns whether an operand counts as denormal. */
    private boolean begin(Format source, long a, long b, Format target) {
        source.decode(flushed(source, a), first);
        source.decode(flushed(source, b), second);
        math.begin(target, direction(), masks());
        math.flushesToZero = (mxcsr & FLUSH_TO_ZERO) != 0;
        return (mxcsr & DENORMALS_ARE_ZERO) == 0 && (source.isDenormal(a) || source.isDenormal(b));
    }

    private long finish(Format format, boolean denormal) {
        if (denormal) {
            math.noteDenormal();
        }
        raise(math.flags);
        return format.encode(math.result);
    }

    /** A square root takes its operand twice. */
    public long compute(Operation operation, Format format, long a, long b) {
        if (direction() == Rounder.NEAREST && format.isModerate(a) && format.isModerate(b)) {
            double left = format.toHost(a);
            double right = format.toHost(b);
            if (operation == Operation.DIVIDE ? right != 0 : operation != Operation.SQUARE_ROOT || right >= 0) {
                return onHost(operation, format, left, operation == Operation.SUBTRACT ? -right : right);
            }
        }
        return inSoftware(operation, format, a, b);
    }

    /** A double is long enough for a float's result to survive being rounded twice. */
    private long onHost(Operation operation, Format format, double a, double b) {
        double result;
        boolean exact;
        if (operation == Operation.MULTIPLY) {
            result = a * b;
            exact = Math.fma(a, b, -result) == 0;
        } else if (operation == Operation.DIVIDE) {
            result = a / b;
            exact = Math.fma(result, b, -a) == 0;
        } else if (operation == Operation.SQUARE_ROOT) {
            result = Math.sqrt(b);
            exact = Math.fma(result, result, -b) == 0;
        } else {
            result = a + b;
            exact = result - a == b && result - b == a;
        }
        long bits = format.fromHost(result);
        if (!exact || format.toHost(bits) != result) {
            raise(Exceptions.INEXACT);
        }
        return bits;
    }

    private long inSoftware(Operation operation, Format format, long a, long b) {
        boolean denormal = begin(format, a, b, format);
        if (first.isNan()) {
            // Unlike the x87, this unit always passes on its first NaN.
            math.flags = second.isSignalling() ? Exceptions.INVALID : 0;
            math.convert(first);
        } else {
            math.compute(operation, first, second);
        }
        return finish(format, denormal);
    }

    /** A quiet comparison does not mind a quiet NaN. */
    public Relation compare(Format format, long a, long b, boolean quiet) {
        if (format.isModerate(a) && format.isModerate(b)) {
            double difference = format.toHost(a) - format.toHost(b);
            return difference < 0 ? Relation.LESS : difference > 0 ? Relation.GREATER : Relation.EQUAL;
        }
        boolean denormal = begin(format, a, b, format);
        Relation relation = math.compare(first, second, quiet);
        raise(denormal && relation != Relation.UNORDERED ? Exceptions.DENORMAL : math.flags);
        return relation;
    }

    /** The first operand if it has a relation to the second, and else the second: a minimum or a maximum. */
    public long choose(Relation wanted, Format format, long a, long b) {
        return flushed(format, compare(format, a, b, false) == wanted ? a : b);
    }

    public long resize(Format from, long a, Format to) {
        boolean denormal = begin(from, a, a, to);
        math.convert(first);
        return finish(to, denormal);
    }

    public long fromInteger(long value, Format to) {
        begin(to, 0, 0, to);
        first.setInteger(value);
        math.convert(first);
        return finish(to, false);
    }

    public long toInteger(Format from, long a, int bits, boolean truncates) {
        begin(from, a, a, from);
        if (truncates) {
            math.direction = Rounder.TOWARD_ZERO;
        }
        long value = math.toInteger(first, bits);
        raise(math.flags);
        return value;
    }

    /**
     * The reciprocal of a float, or of its root, more closely than the architecture asks. It ignores MXCSR, and takes
     * denormal operands and results as zeros.
     */
    public static long estimateReciprocal(long a, boolean ofRoot) {
        Format single = Format.SINGLE;
        double value = single.toHost(single.isDenormal(a) ? single.zeroLike(a) : a);
        if (Double.isNaN(value) || (ofRoot && value < 0)) {
            return Double.isNaN(value) ? a | 0x40_0000 : 0xffc0_0000L;
        }
        long bits = single.fromHost(1 / (ofRoot ? Math.sqrt(value) : value));
        return single.isDenormal(bits) ? single.zeroLike(bits) : bits;
    }
}
