package dev.heterodyne.x86.lift;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.fp.Format;
import dev.heterodyne.x86.fp.Operation;

/**
 * Arithmetic on four floats, as two calls that each take a half of both operands. In line, an unrolled loop of these
 * would be so large that the JVM took seconds over it. Each operation has a class, so that its call is short.
 */
final class FloatPairs {
    private static final Probe ADD = new Probe() {
        @Override
        public long fire(Object cpu, long a, long b) {
            return checked((Cpu) cpu, low(a) + low(b), high(a) + high(b), Operation.ADD, a, b);
        }
    };

    private static final Probe SUBTRACT = new Probe() {
        @Override
        public long fire(Object cpu, long a, long b) {
            return checked((Cpu) cpu, low(a) - low(b), high(a) - high(b), Operation.SUBTRACT, a, b);
        }
    };

    private static final Probe MULTIPLY = new Probe() {
        @Override
        public long fire(Object cpu, long a, long b) {
            return scaled((Cpu) cpu, low(a) * low(b), high(a) * high(b), Operation.MULTIPLY, a, b);
        }
    };

    private static final Probe DIVIDE = new Probe() {
        @Override
        public long fire(Object cpu, long a, long b) {
            return scaled((Cpu) cpu, low(a) / low(b), high(a) / high(b), Operation.DIVIDE, a, b);
        }
    };

    private FloatPairs() {}

    static void lift(Reals reals, Operation operation) {
        Probe pair = switch (operation) {
            case ADD -> ADD;
            case SUBTRACT -> SUBTRACT;
            case MULTIPLY -> MULTIPLY;
            case DIVIDE -> DIVIDE;
            case SQUARE_ROOT -> throw new IllegalArgumentException("roots are taken in line");
        };
        Instr[] right = reals.v.read(1);
        Instr[] left = reals.v.read(0);
        reals.write(new Instr[] {reals.out.helper(pair, left[0], right[0]), reals.out.helper(pair, left[1], right[1])});
    }

    private static float low(long half) {
        return Float.intBitsToFloat((int) half);
    }

    private static float high(long half) {
        return low(half >> Integer.SIZE);
    }

    private static long join(long low, long high) {
        return high << Integer.SIZE | (low & 0xffff_ffffL);
    }

    /** The host's results, if they meet the condition of {@link Reals#isUsualAndInRange}. */
    private static long scaled(Cpu cpu, float low, float high, Operation operation, long a, long b) {
        boolean inRange = (Math.abs(low) > Float.MIN_NORMAL || low(a) == 0 || low(b) == 0)
                && (Math.abs(high) > Float.MIN_NORMAL || high(a) == 0 || high(b) == 0);
        return inRange ? checked(cpu, low, high, operation, a, b) : exactly(cpu, operation, a, b);
    }

    /** The same for {@link Reals#isUsualAndFinite}. Only two finite numbers have a finite sum. */
    private static long checked(Cpu cpu, float low, float high, Operation operation, long a, long b) {
        return Math.abs(low + high) <= low(cpu.quickLimit)
                ? join(Float.floatToRawIntBits(low), Float.floatToRawIntBits(high))
                : exactly(cpu, operation, a, b);
    }

    private static long exactly(Cpu cpu, Operation operation, long a, long b) {
        // Refreshed first, so that the flags of one half of an instruction do not put its other half on the quick path.
        cpu.quickLimit = cpu.sse.quickLimit();
        long low = cpu.sse.compute(operation, Format.SINGLE, a, b);
        long high = cpu.sse.compute(operation, Format.SINGLE, a >> Integer.SIZE, b >> Integer.SIZE);
        return join(low, high);
    }
}
