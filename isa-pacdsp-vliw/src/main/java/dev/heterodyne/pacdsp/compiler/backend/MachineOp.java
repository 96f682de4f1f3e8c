package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Operand;
import dev.heterodyne.pacdsp.isa.Operation;
import dev.heterodyne.pacdsp.isa.Packet;
import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.RegisterFile;
import dev.heterodyne.pacdsp.isa.Remark;
import dev.heterodyne.pacdsp.isa.Role;
import dev.heterodyne.pacdsp.isa.Slot;
import dev.heterodyne.pacdsp.isa.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An operation on its way into a packet. A BDR stands for its BDT too, and mentions the register that is sent. */
final class MachineOp {
    final Opcode opcode;
    final Side side;
    final List<Mention> mentions = new ArrayList<>(4);

    /** Each is a {@link Mention} or an {@link Operand}. */
    final List<Object> operands = new ArrayList<>(4);

    Remark remark = Remark.NONE;

    @Nullable
    Footprint footprint;

    /** What a call may change, and needs of the stack. */
    @Nullable
    Callee callee;

    private @Nullable Mention guard;
    private boolean negated;

    // The scheduler's choice.
    Slot slot;
    int cycle;

    /** Each operand is a {@link Reg}, an {@link Operand} or an {@link Integer}. */
    MachineOp(Opcode opcode, Side side, Object... given) {
        this.opcode = opcode;
        this.side = side;
        slot = side.port;
        for (int i = 0; i < given.length; i++) {
            operands.add(
                    switch (given[i]) {
                        case Reg reg -> mention(reg, opcode.roles().get(i), false);
                        case Integer value -> new Operand.Constant(value);
                        default -> given[i];
                    });
        }
    }

    static MachineOp copy(Reg to, Reg from) {
        if (to.side == Side.SHARED) {
            return new MachineOp(Opcode.ANDP, Side.SHARED, to, from, Register.TRUE);
        } else if (to.side == from.side) {
            return new MachineOp(Opcode.COPY, to.side, to, from);
        }
        MachineOp transfer = new MachineOp(Opcode.BDR, to.side, to);
        transfer.mention(from, Role.SOURCE, false);
        return transfer;
    }

    Mention mention(Reg reg, Role role, boolean atTarget) {
        Mention mention = new Mention(reg, role, atTarget);
        mentions.add(mention);
        return mention;
    }

    void guard(Reg predicate, boolean whenFalse) {
        guard = mention(predicate, Role.PREDICATE_SOURCE, false);
        negated = whenFalse;
    }

    boolean isGuarded() {
        return guard != null;
    }

    Reg reg(int mention) {
        return mentions.get(mention).reg;
    }

    /** If so, its first mention is the destination and its second the source. */
    boolean isCopy() {
        return mentions.size() == 2
                && (opcode == Opcode.COPY || (opcode == Opcode.ANDP && Register.TRUE.equals(operands.get(2))));
    }

    boolean endsBlock() {
        return opcode.isBranch() || opcode == Opcode.TRAP;
    }

    /** Sends a result that nothing reads to the register that holds nothing. */
    void discard(Mention result) {
        operands.set(operands.indexOf(result), result.role.isPredicate() ? Register.TRUE : Register.NONE);
        mentions.remove(result);
    }

    int latencyOf(Mention written) {
        return written.role == Role.UPDATED ? 1 : opcode.latency();
    }

    boolean fits(Slot candidate) {
        if (!side.has(candidate) || !opcode.runsOn(candidate.unit())) {
            return false;
        }
        for (Mention mention : mentions) {
            Register physical = mention.reg.physical;
            if (physical != null && !mention.atTarget && !reaches(candidate, mention, physical.file())) {
                return false;
            }
        }
        return true;
    }

    /** Whether the operation, in a slot, could use a register of some file for one of its mentions. */
    boolean reaches(Slot where, Mention mention, RegisterFile file) {
        Unit unit = (opcode == Opcode.BDR ? mention.reg.side.port : where).unit();
        return (!mention.role.isRead() || file.isReadableBy(unit))
                && (!mention.role.isWritten() || file.isWritableBy(unit));
    }

    /** Adds it to a packet, once every register is physical. */
    Packet addTo(Packet packet) {
        List<Operand> real = new ArrayList<>();
        for (Object operand : operands) {
            real.add(operand instanceof Mention mention ? physical(mention) : (Operand) operand);
        }
        Packet result = packet.with(
                slot, new Operation(opcode, guard == null ? Register.TRUE : physical(guard), negated, real, remark));
        return opcode == Opcode.BDR
                ? result.with(
                        reg(1).side.port,
                        Operation.of(Opcode.BDT, physical(mentions.get(1))).with(remark))
                : result;
    }

    private static Register physical(Mention mention) {
        return Objects.requireNonNull(mention.reg.physical);
    }
}
