package dev.heterodyne.pacdsp.isa;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one slot of a packet does.
 *
 * @param guard the predicate that must be true, or with {@code negated} false, for it to have any effect
 */
public record Operation(Opcode opcode, Register guard, boolean negated, List<Operand> operands, Remark remark) {
    /**
     * An operation's use of a register.
     *
     * @param delay for a write, the packets until it lands; for a read, how many packets late it is made
     */
    public record Use(Register register, int delay) {}

    public Operation {
        operands = List.copyOf(operands);
    }

    public static Operation of(Opcode opcode, Operand... operands) {
        return new Operation(opcode, Register.TRUE, false, List.of(operands), Remark.NONE);
    }

    public Operation guardedBy(Register predicate, boolean whenFalse) {
        return new Operation(opcode, predicate, whenFalse, operands, remark);
    }

    public Operation with(Remark other) {
        return new Operation(opcode, guard, negated, operands, other);
    }

    public boolean isGuarded() {
        return negated || guard.number() != 0;
    }

    /** Whether the two can never both take effect. */
    public boolean excludes(Operation other) {
        return guard.number() == other.guard.number() && negated != other.negated;
    }

    /** The label that a branch names, or null if it goes to an address in a register. */
    public Operand.@Nullable Label target() {
        int position = opcode.roles().indexOf(Role.TARGET);
        return position < 0 ? null : (Operand.Label) operands.get(position);
    }

    /** The registers that it reads, with its guard, and without {@code _} and P0. */
    public List<Use> reads() {
        List<Use> uses = new ArrayList<>(4);
        add(uses, guard, false, 0);
        for (int i = 0; i < operands.size(); i++) {
            Role role = opcode.roles().get(i);
            if (role.isRead() && operands.get(i) instanceof Register register) {
                add(uses, register, role.isPair(), role == Role.ACCUMULATOR ? 1 : 0);
            }
        }
        return uses;
    }

    public List<Use> writes() {
        List<Use> uses = new ArrayList<>(2);
        for (int i = 0; i < operands.size(); i++) {
            Role role = opcode.roles().get(i);
            if (role.isWritten() && operands.get(i) instanceof Register register) {
                add(uses, register, role.isPair(), role == Role.UPDATED ? 1 : opcode.latency());
            }
        }
        return uses;
    }

    private static void add(List<Use> uses, Register register, boolean pair, int delay) {
        if (register.index(Slot.SCALAR) >= 0) {
            uses.add(new Use(register, delay));
            if (pair) {
                uses.add(new Use(register.next(), delay));
            }
        }
    }
}
