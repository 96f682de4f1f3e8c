package dev.heterodyne.x86.fp;

/** The x87's loads, stores and changes to its stack. A store's bits are returned, for lifted code to write. */
public final class X87Moves {
    private static final int BCD_DIGITS = 18;
    private static final long BCD_LIMIT = 1_000_000_000_000_000_000L;
    private static final int DIGITS_IN_LONG = 16;

    private X87Moves() {}

    public static void fetchReal(X87 x87, Format format, long bits) {
        format.decode(bits, x87.operand);
        x87.operandWasDenormal = format.isDenormal(bits);
    }

    public static void fetchInteger(X87 x87, long value) {
        x87.operand.setInteger(value);
        x87.operandWasDenormal = false;
    }

    /** A denormal is loaded even if its exception is unmasked. */
    public static void loadReal(X87 x87, Format format, long bits) {
        SoftFloat math = x87.begin(Format.EXTENDED);
        format.decode(bits, x87.operand);
        math.convert(x87.operand);
        if (pushResult(x87) && format.isDenormal(bits)) {
            x87.status |= Exceptions.DENORMAL;
        }
    }

    public static void loadExtended(X87 x87, int head, long significand) {
        x87.begin(Format.EXTENDED).result.set(head, significand);
        pushResult(x87);
    }

    public static void loadInteger(X87 x87, long value) {
        x87.begin(Format.EXTENDED).result.setInteger(value);
        pushResult(x87);
    }

    /** The head has the sign and the first two digits. */
    public static void loadDecimal(X87 x87, int head, long digits) {
        long value = 0;
        for (int place = BCD_DIGITS - 1; place >= 0; place--) {
            value = 10 * value + (((place < DIGITS_IN_LONG ? digits : head) >> (4 * (place % DIGITS_IN_LONG))) & 0xf);
        }
        x87.begin(Format.EXTENDED).result.setMagnitude(head & Extended.SIGN, value);
        pushResult(x87);
    }

    /** It is rounded, but never counts as inexact. */
    public static void loadConstant(X87 x87, X87Constant constant) {
        SoftFloat math = x87.begin(Format.EXTENDED);
        if (constant == X87Constant.ZERO) {
            math.result.setZero(0);
        } else {
            math.round(0, Extended.BIAS + constant.power, constant.high, constant.low);
            math.flags = 0;
        }
        pushResult(x87);
    }

    public static void loadRegister(X87 x87, int depth) {
        copy(x87, depth);
        pushResult(x87);
    }

    /** Returns whether there was room. */
    private static boolean pushResult(X87 x87) {
        boolean full = x87.isFull();
        if (full && (x87.math.flags & X87.STACK_FAULT) == 0) {
            x87.overflow();
        }
        if (x87.conclude()) {
            x87.push().set(x87.math.result);
        }
        return !full;
    }

    /** Starts an operation whose result is a register as it stands. */
    private static void copy(X87 x87, int depth) {
        x87.math.flags = 0;
        x87.math.result.set(x87.at(depth));
        if (!x87.holds(depth)) {
            x87.underflow();
        }
    }

    public static void storeRegister(X87 x87, int depth, int pops) {
        copy(x87, 0);
        x87.deliver(depth, pops);
    }

    /** An old encoding of {@code fstp} does not mind an empty register. */
    public static void storeRegisterUnchecked(X87 x87, int depth) {
        if (x87.holds(0)) {
            storeRegister(x87, depth, 1);
        } else {
            x87.setConditions(X87.C1, 0);
            x87.pop(1);
        }
    }

    public static long storeReal(X87 x87, Format format, int pops) {
        SoftFloat math = x87.begin(format);
        if (x87.holds(0)) {
            math.convert(x87.at(0));
        } else {
            x87.underflow();
        }
        int unmasked = math.flags & ~x87.control & (Exceptions.OVERFLOW | Exceptions.UNDERFLOW);
        if (unmasked != 0) {
            math.flags = unmasked;
        }
        concludeStore(x87, pops);
        return format.encode(math.result);
    }

    /** Gives the significand, and {@link #storedHead} the rest. */
    public static long storeExtended(X87 x87) {
        copy(x87, 0);
        concludeStore(x87, 1);
        return x87.math.result.significand;
    }

    public static long storeInteger(X87 x87, int bits, int pops) {
        long value = topAsInteger(x87, bits);
        concludeStore(x87, pops);
        return value;
    }

    private static long topAsInteger(X87 x87, int bits) {
        SoftFloat math = x87.begin(Format.EXTENDED);
        if (!x87.holds(0)) {
            x87.underflow();
            return -1L << (bits - 1);
        }
        return math.toInteger(x87.at(0), bits);
    }

    /** Gives the last 16 digits, and {@link #storedHead} the rest. The indefinite decimal has the NaN's bits. */
    public static long storeDecimal(X87 x87) {
        SoftFloat math = x87.math;
        long value = topAsInteger(x87, Long.SIZE);
        if (value <= -BCD_LIMIT || value >= BCD_LIMIT) {
            math.flags &= X87.STACK_FAULT;
            math.invalid();
        } else {
            long rest = Math.abs(value);
            long digits = 0;
            for (int place = 0; place < DIGITS_IN_LONG; place++, rest /= 10) {
                digits |= (rest % 10) << (4 * place);
            }
            math.result.set(x87.at(0).sign() | (int) ((rest / 10) << 4 | (rest % 10)), digits);
        }
        concludeStore(x87, 1);
        return math.result.significand;
    }

    private static void concludeStore(X87 x87, int pops) {
        x87.conclude();
        if (!withholdsStore(x87)) {
            x87.pop(pops);
        }
    }

    /** The last two bytes of the ten that the latest store has. */
    public static int storedHead(X87 x87) {
        return x87.math.result.head;
    }

    /** Whether an unmasked exception has the latest store leave memory as it is. */
    public static boolean withholdsStore(X87 x87) {
        return (x87.math.flags & ~x87.control & Exceptions.ALL & ~Exceptions.INEXACT) != 0;
    }

    public static void exchange(X87 x87, int depth) {
        copy(x87, depth);
        boolean topIsEmpty = !x87.holds(0);
        if (topIsEmpty) {
            x87.math.flags = Exceptions.INVALID | X87.STACK_FAULT;
        }
        if (x87.conclude()) {
            if (topIsEmpty) {
                x87.at(0).setIndefinite();
            }
            x87.fill(depth).set(x87.at(0));
            x87.fill(0).set(x87.math.result);
        }
    }

    public static void moveIf(X87 x87, int depth, boolean condition) {
        if (!x87.holds(0) || !x87.holds(depth)) {
            x87.math.flags = 0;
            x87.underflow();
            x87.deliver(0, 0);
        } else if (condition) {
            x87.at(0).set(x87.at(depth));
        }
    }

    /** Negates the top, or else takes its magnitude. */
    public static void changeSign(X87 x87, boolean negates) {
        copy(x87, 0);
        Extended result = x87.math.result;
        if (x87.holds(0)) {
            result.head = negates ? result.head ^ Extended.SIGN : result.exponent();
        }
        x87.deliver(0, 0);
    }

    public static void free(X87 x87, int depth, int pops) {
        x87.setConditions(X87.C1, 0);
        x87.free(depth);
        x87.pop(pops);
    }

    /** Moves the top of the stack, and leaves the tags. */
    public static void rotate(X87 x87, int step) {
        x87.setConditions(X87.C1, 0);
        x87.top = x87.physical(step);
    }
}
