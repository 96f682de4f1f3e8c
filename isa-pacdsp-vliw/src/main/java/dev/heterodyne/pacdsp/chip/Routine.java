package dev.heterodyne.pacdsp.chip;

import dev.heterodyne.hsa.Footprint;
import dev.heterodyne.pacdsp.image.Convention;
import dev.heterodyne.pacdsp.image.Kernel;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Operand;
import dev.heterodyne.pacdsp.isa.Operation;
import dev.heterodyne.pacdsp.run.Code;
import dev.heterodyne.pacdsp.run.Translations;

/** A kernel that is loaded, and what the firmware has to know of it. */
public final class Routine {
    public final Kernel kernel;
    public final Footprint footprint;

    final Translations translations;
    final int entry;

    /** Whether one DSP can see what another does, or when. */
    final boolean interacts;

    /** Work-items that wait at a barrier keep their stacks, so each needs its own. Otherwise this is zero. */
    final long stackStride;

    public Routine(Kernel kernel, Code code, Translations translations, Timing timing) {
        this.kernel = kernel;
        this.translations = translations;
        entry = code.packetOf(kernel.entry());
        boolean barriers = false;
        boolean others = false;
        for (Operation operation : code.synchronisationFrom(entry)) {
            others |= operation.opcode() != Opcode.TRAP;
            barriers |= operation.opcode() == Opcode.TRAP
                    && operation.operands().getFirst() instanceof Operand.Constant(int service)
                    && service >= Convention.TRAP_BARRIER;
        }
        interacts = others;
        long stack = aligned(kernel.stackBytes());
        stackStride = barriers && !isSerialized() ? stack : 0;
        long fixed = dispatchBytes() + 2L * Convention.STACK_ALIGNMENT + (stackStride == 0 ? stack : 0);
        footprint = new Footprint(
                fixed,
                kernel.itemBytes() + stackStride,
                kernel.itemBytes() == 0 ? 1 : Convention.ITEM_ROUNDING,
                timing.localMemoryBytes());
    }

    boolean isSerialized() {
        return kernel.mode() == Kernel.Mode.SERIALIZED;
    }

    long dispatchBytes() {
        return Convention.KERNARG_BASE - Convention.DISPATCH_BASE + (long) kernel.kernargBytes();
    }

    /** Where the stack of one of a group's work-items starts, as an offset in private memory. */
    long stackTop(int items, int item) {
        long rounded = (long) Math.ceilDiv(items, Convention.ITEM_ROUNDING) * Convention.ITEM_ROUNDING;
        return aligned(rounded * kernel.itemBytes()) + aligned(kernel.stackBytes()) + item * stackStride;
    }

    static long aligned(long bytes) {
        return (bytes + Convention.STACK_ALIGNMENT - 1) & -Convention.STACK_ALIGNMENT;
    }
}
