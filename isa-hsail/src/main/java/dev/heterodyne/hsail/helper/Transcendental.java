package dev.heterodyne.hsail.helper;

import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.hsail.model.Opcode;

/** The native functions of an f32. */
public final class Transcendental extends Probe {
    private static final double LN_2 = Math.log(2);

    private final Opcode opcode;

    public Transcendental(Opcode opcode) {
        this.opcode = opcode;
    }

    @Override
    public long fire(Object worker, long bits, long unused) {
        double x = Float.intBitsToFloat((int) bits);
        return Float.floatToRawIntBits((float)
                switch (opcode) {
                    case NSIN -> Math.sin(x);
                    case NCOS -> Math.cos(x);
                    case NEXP2 -> Math.pow(2, x);
                    case NLOG2 -> Math.log(x) / LN_2;
                    default -> throw new IllegalArgumentException(opcode + " is no native function");
                });
    }
}
