package dev.heterodyne.compiler.image;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;

/**
 * The sRGB curve and its inverse, for values from 0 to 1. A square root flattens each power enough for a short
 * polynomial: x^p is 1 + (x - 1) P(x - 1), with P interpolated at Chebyshev nodes, so that 1 stays exactly 1.
 */
final class Srgb {
    /** For p = 4/5 from 0.3 to 1. The error is under 3e-7. */
    private static final double[] FOUR_FIFTHS = {
        0.799999839, -0.0800292804, 0.0311421185, -0.0269569348, -0.0373393857, -0.138670147, -0.172864712, -0.106696012
    };

    /** For p = 5/3 from 0.236 to 1. The error is under 6e-6. */
    private static final double[] FIVE_THIRDS = {
        1.66666947, 0.555818032, -0.0578827268, 0.0402810831, 0.0327067067, 0.0402529319
    };

    private static final double SLOPE = 12.92;
    private static final double SCALE = 1.055;

    private Srgb() {}

    static Instr toLinear(Folder code, Instr stored) {
        Instr base = code.op(Op.FMA, code.with(Op.FSUB, stored, 1), code.real(1 / SCALE), code.real(1));
        Instr rest = code.with(Op.FADD, powerLessOne(code, code.op(Op.FSQRT, base), FOUR_FIFTHS), 1);
        Instr curve = code.op(Op.FMUL, code.op(Op.FMUL, base, base), rest);
        return code.select(code.with(Op.FLE, stored, 0.04045), code.with(Op.FMUL, stored, 1 / SLOPE), curve);
    }

    /** Takes any value. NaN counts as zero. */
    static Instr fromLinear(Folder code, Instr value) {
        Instr linear = code.with(Op.FMIN, code.with(Op.FMAX, value, 0), 1);
        Instr rest = powerLessOne(code, code.op(Op.FSQRT, code.op(Op.FSQRT, linear)), FIVE_THIRDS);
        Instr curve = code.op(Op.FMA, rest, code.real(SCALE), code.real(1));
        return code.select(code.with(Op.FLT, linear, 0.0031308), code.with(Op.FMUL, linear, SLOPE), curve);
    }

    private static Instr powerLessOne(Folder code, Instr x, double[] coefficients) {
        Instr distance = code.with(Op.FSUB, x, 1);
        Instr sum = code.real(coefficients[coefficients.length - 1]);
        for (int i = coefficients.length - 2; i >= 0; i--) {
            sum = code.op(Op.FMA, sum, distance, code.real(coefficients[i]));
        }
        return code.op(Op.FMUL, sum, distance);
    }
}
