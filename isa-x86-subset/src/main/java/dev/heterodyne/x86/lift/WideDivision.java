package dev.heterodyne.x86.lift;

import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.x86.cpu.Cpu;

/** Division of 128 bits by 64. Each probe takes the dividend's low half and the divisor, and finds the high half in rdx. */
final class WideDivision {
    static final Probe UNSIGNED = new Probe() {
        @Override
        public long fire(Object cpu, long low, long divisor) {
            return unsigned(((Cpu) cpu).rdx, low, divisor);
        }
    };

    static final Probe SIGNED = new Probe() {
        @Override
        public long fire(Object cpu, long low, long divisor) {
            long high = ((Cpu) cpu).rdx;
            long magnitude = unsigned(highMagnitude(high, low), high < 0 ? -low : low, Math.abs(divisor));
            return (high ^ divisor) < 0 ? -magnitude : magnitude;
        }
    };

    /** Gives 1 if {@link #SIGNED} has a quotient to give, else 0. */
    static final Probe SIGNED_FITS = new Probe() {
        @Override
        public long fire(Object cpu, long low, long divisor) {
            long high = ((Cpu) cpu).rdx;
            if (Long.compareUnsigned(highMagnitude(high, low), Math.abs(divisor)) >= 0) {
                return 0;
            }
            long quotient = SIGNED.fire(cpu, low, divisor);
            return quotient == 0 || (quotient ^ high ^ divisor) >= 0 ? 1 : 0;
        }
    };

    private static final long HALF = 0xffff_ffffL;

    private WideDivision() {}

    private static long highMagnitude(long high, long low) {
        return high >= 0 ? high : low == 0 ? -high : ~high;
    }

    /** Long division in two digits of 32 bits. The high half is less than the divisor. */
    private static long unsigned(long high, long low, long divisor) {
        if (high == 0) {
            return Long.divideUnsigned(low, divisor);
        }
        int shift = Long.numberOfLeadingZeros(divisor);
        long scaled = divisor << shift;
        long rest = high << shift | low >>> 1 >>> ~shift;
        long digits = low << shift;
        long upper = digit(rest, digits >>> Integer.SIZE, scaled);
        rest = (rest << Integer.SIZE | digits >>> Integer.SIZE) - upper * scaled;
        return upper << Integer.SIZE | digit(rest, digits & HALF, scaled);
    }

    /** The divisor's top bit is set, so a guess from its upper digit is at most two too large. */
    private static long digit(long rest, long next, long divisor) {
        long upper = divisor >>> Integer.SIZE;
        long guess = Long.divideUnsigned(rest, upper);
        long spare = rest - guess * upper;
        while (spare <= HALF
                && (guess > HALF || Long.compareUnsigned(guess * (divisor & HALF), spare << Integer.SIZE | next) > 0)) {
            guess--;
            spare += upper;
        }
        return guess;
    }
}
