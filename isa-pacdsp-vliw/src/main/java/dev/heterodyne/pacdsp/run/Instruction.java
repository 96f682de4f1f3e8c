package dev.heterodyne.pacdsp.run;

import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.pacdsp.isa.Family;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Operation;
import dev.heterodyne.pacdsp.isa.Remark;
import dev.heterodyne.pacdsp.isa.Role;
import dev.heterodyne.pacdsp.isa.Slot;
import java.util.List;

/** An operation that is ready to be performed: its registers are numbered, and its labels and addresses are resolved. */
final class Instruction {
    /** In place of a register: the operand is a constant, or what is written to it is discarded. */
    static final int NONE = -1;

    final Opcode opcode;
    final Slot slot;
    final Remark remark;
    final int guard;
    final boolean negated;

    // By operand.
    final Role[] roles;
    final int[] registers;
    final int[] constants;

    // Of an access.
    final Cell cell;
    final int bytes;
    final boolean writes;
    final boolean steps;

    final int laneBits;

    /** An access's number among all of them. */
    int site;

    /** The packet that a branch names. */
    int target = NONE;

    int returnAddress;

    /** Whether its immediate is the upper half of an address. */
    boolean upperHalf;

    /** The roles are the opcode's, with what the decoder has added. */
    Instruction(Slot slot, Operation operation, List<Role> roles) {
        this.slot = slot;
        this.roles = roles.toArray(new Role[0]);
        opcode = operation.opcode();
        remark = operation.remark();
        guard = operation.guard().index(slot);
        negated = operation.negated();
        registers = new int[roles.size()];
        constants = new int[roles.size()];
        cell = cellOf(opcode);
        bytes = cell.bytes();
        writes = opcode.family() == Family.STORE
                || (opcode.family() == Family.ATOMIC && opcode != Opcode.ALOAD && opcode != Opcode.DALOAD);
        steps = roles.contains(Role.UPDATED);
        laneBits = opcode.name().endsWith("_Q") ? Byte.SIZE : Short.SIZE;
    }

    boolean isGuarded() {
        return guard != NONE || negated;
    }

    /** Whether control may go on to the packet after this branch's delay slots. */
    boolean mayFallThrough() {
        return isGuarded() || opcode == Opcode.LBCB;
    }

    private static Cell cellOf(Opcode opcode) {
        return switch (opcode) {
            case LB, LB_INC -> Cell.S8;
            case LBU, LBU_INC, SB, SB_INC -> Cell.U8;
            case LH, LH_INC -> Cell.S16;
            case LHU, LHU_INC, SH, SH_INC -> Cell.U16;
            default -> opcode.accessesMemory() && opcode.roles().getFirst().isPair() ? Cell.I64 : Cell.I32;
        };
    }
}
