package dev.heterodyne.x86.cpu;

import dev.heterodyne.core.cpu.GuestException;
import dev.heterodyne.core.ir.Probe;

/** An exception of the processor, other than a {@link PageFault}. The pc is at the instruction, even for {@code int3}. */
public final class Trap extends GuestException {
    /** Why. Each is also the probe that raises it. */
    @SuppressWarnings("ImmutableEnumChecker") // A probe has no state.
    public enum Cause {
        DIVIDE_ERROR(0),
        BREAKPOINT(3),
        INVALID_OPCODE(6),
        GENERAL_PROTECTION(13),
        X87_ERROR(16),
        SIMD_ERROR(19);

        public final int vector;

        public final Probe raise = new Probe() {
            @Override
            public long fire(Object cpu, long first, long second) {
                throw new Trap(Cause.this);
            }
        };

        Cause(int vector) {
            this.vector = vector;
        }
    }

    public final Cause cause;

    public Trap(Cause cause) {
        this.cause = cause;
    }
}
