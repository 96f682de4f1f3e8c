package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.pacdsp.image.Convention;
import dev.heterodyne.pacdsp.isa.Register;
import org.jspecify.annotations.Nullable;

/** A virtual register, or the one object that stands for a physical register in a function. */
final class Reg {
    final int id;
    final Side side;
    final @Nullable Register physical;

    /** Set for the short lives that spilling makes, and for a loop branch's counter. */
    boolean unspillable;

    Reg(int id, Side side, @Nullable Register physical) {
        this.id = id;
        this.side = side;
        this.physical = physical;
    }

    /** Whether the allocator leaves it alone. */
    boolean isStackPointer() {
        return Convention.SCALAR_STACK.equals(physical) || Convention.CLUSTER_STACK.equals(physical);
    }
}
