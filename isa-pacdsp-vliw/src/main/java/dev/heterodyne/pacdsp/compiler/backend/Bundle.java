package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.Slot;
import dev.heterodyne.pacdsp.isa.Unit;
import org.jspecify.annotations.Nullable;

/** The packet that is being filled, and the rules that say what else it can take. */
final class Bundle {
    private final @Nullable MachineOp[] slots = new MachineOp[Slot.ALL.size()];
    private int banks;
    private boolean synchronises;
    private boolean accesses;

    /** The ping-pong banks that an operation reads and writes, one bit each. Virtual registers have none yet. */
    static int banksOf(MachineOp op) {
        int banks = 0;
        for (Mention mention : op.mentions) {
            Register physical = mention.reg.physical;
            if (physical != null && physical.bank() >= 0 && !mention.atTarget) {
                int bit = 1 << (4 * mention.reg.side.port.cluster() + physical.bank());
                banks |= (mention.role.isRead() ? bit : 0) | (mention.role.isWritten() ? bit << 2 : 0);
            }
        }
        return banks;
    }

    @Nullable
    MachineOp at(Slot slot) {
        return slots[slot.position()];
    }

    /** Whether it could take an operation, given a free slot for it. */
    boolean admits(MachineOp op, int opBanks) {
        Opcode opcode = op.opcode;
        return (banks & opBanks) == 0
                && !(opcode.synchronises() ? accesses : synchronises && opcode.accessesMemory())
                && (opcode != Opcode.BDR || at(op.reg(1).side.port) == null);
    }

    void add(MachineOp op, Slot slot, int opBanks) {
        put(op, slot);
        if (op.opcode == Opcode.BDR) {
            slots[op.reg(1).side.port.position()] = op;
        }
        banks |= opBanks;
        synchronises |= op.opcode.synchronises();
        accesses |= op.opcode.accessesMemory();
    }

    private void put(@Nullable MachineOp op, Slot slot) {
        slots[slot.position()] = op;
        if (op != null) {
            op.slot = slot;
        }
    }

    /** Whether whatever the two units of a cluster have could change places. */
    boolean canSwap(int cluster) {
        return canMove(Slot.of(Unit.LOAD_STORE, cluster), Slot.of(Unit.ARITHMETIC, cluster))
                && canMove(Slot.of(Unit.ARITHMETIC, cluster), Slot.of(Unit.LOAD_STORE, cluster));
    }

    private boolean canMove(Slot from, Slot to) {
        MachineOp op = at(from);
        return op == null || op.fits(to);
    }

    void swap(int cluster) {
        Slot loadStore = Slot.of(Unit.LOAD_STORE, cluster);
        Slot arithmetic = Slot.of(Unit.ARITHMETIC, cluster);
        MachineOp moved = at(loadStore);
        put(at(arithmetic), loadStore);
        put(moved, arithmetic);
    }
}
