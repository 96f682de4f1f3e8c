package dev.heterodyne.x86.lift;

import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.fp.X87;

/**
 * What an x87 instruction does to the unit. It takes what was loaded, and gives what is to be stored. Each frequent
 * kind is a class of its own, so that compiled code calls it directly.
 */
abstract class X87Action extends Probe {
    abstract long apply(X87 x87, long first, long second);

    @Override
    public final long fire(Object cpu, long first, long second) {
        return apply(((Cpu) cpu).x87, first, second);
    }

    /** Performs it, with the I64 that it takes. */
    final Instr emit(Emitter out, Instr first, Instr second) {
        return out.helper(this, first, second);
    }

    final Instr emit(Emitter out) {
        return emit(out, out.i64(0), out.i64(0));
    }
}
