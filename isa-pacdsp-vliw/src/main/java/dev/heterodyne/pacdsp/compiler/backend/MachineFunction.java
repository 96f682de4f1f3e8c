package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.pacdsp.image.Convention;
import dev.heterodyne.pacdsp.isa.Register;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function's machine code, in the order in which it is laid out, with its registers and its frame. */
final class MachineFunction {
    final List<MachineBlock> blocks = new ArrayList<>();
    final List<Reg> regs = new ArrayList<>();

    /** Whether a checker will look at it, so that nothing may be left out or repeated. */
    final boolean checked;

    private final @Nullable Reg[] physicals = new Reg[Register.COUNT];
    private long stackBytes;

    /**
     * The stack pointers stay where they are across ordinary calls: a frame lies below those of all its callees.
     *
     * @param calleeBytes the stack that the deepest callee needs
     */
    MachineFunction(boolean checked, long calleeBytes) {
        this.checked = checked;
        stackBytes = calleeBytes;
    }

    Reg newReg(Side side) {
        return add(side, null);
    }

    private Reg add(Side side, @Nullable Register physical) {
        regs.add(new Reg(regs.size(), side, physical));
        return regs.getLast();
    }

    Reg physical(Side side, Register register) {
        int index = register.index(side.port);
        Reg known = physicals[index];
        if (known == null) {
            known = add(side, register);
            physicals[index] = known;
        }
        return known;
    }

    Reg stackPointer(Side side) {
        return physical(side, side == Side.SCALAR ? Convention.SCALAR_STACK : Convention.CLUSTER_STACK);
    }

    /** Gives the offset from the stack pointers. A frame too large for it to be right is refused later. */
    int reserve(long bytes, int alignment) {
        stackBytes = Math.ceilDiv(stackBytes + Math.min(bytes, Integer.MAX_VALUE), alignment) * alignment;
        return (int) -stackBytes;
    }

    long stackBytes() {
        return stackBytes;
    }
}
