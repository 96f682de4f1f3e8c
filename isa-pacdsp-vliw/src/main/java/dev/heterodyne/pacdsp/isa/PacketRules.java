package dev.heterodyne.pacdsp.isa;

import dev.heterodyne.pacdsp.isa.Operation.Use;
import dev.heterodyne.pacdsp.isa.Rule.Violation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules that one packet keeps by itself. */
public final class PacketRules {
    private PacketRules() {}

    /** The first rule that is broken, or null. */
    public static @Nullable Violation check(Packet packet) {
        for (Slot slot : Slot.ALL) {
            Operation operation = packet.at(slot);
            Violation broken = operation == null ? null : check(slot, operation);
            for (int i = 0; operation != null && broken == null && i < slot.position(); i++) {
                Operation earlier = packet.at(Slot.ALL.get(i));
                broken = earlier == null ? null : conflict(Slot.ALL.get(i), earlier, slot, operation);
            }
            if (broken != null) {
                return broken;
            }
        }
        return transfers(packet);
    }

    /** Whether an operation can stand in a slot at all. */
    public static @Nullable Violation check(Slot slot, Operation operation) {
        String misfit = misfit(operation);
        String name = operation.opcode().mnemonic();
        if (misfit != null) {
            return Rule.OPERAND.because(name + " " + misfit);
        } else if (!operation.opcode().runsOn(slot.unit())) {
            return Rule.SLOT.because(name + " cannot issue in slot " + slot);
        }
        for (Use use : operation.reads()) {
            if (!use.register().file().isReadableBy(slot.unit())) {
                return Rule.SLOT.because("slot " + slot + " cannot read " + use.register());
            }
        }
        List<Use> writes = operation.writes();
        for (int i = 0; i < writes.size(); i++) {
            Register register = writes.get(i).register();
            if (!register.file().isWritableBy(slot.unit())) {
                return Rule.SLOT.because("slot " + slot + " cannot write " + register);
            } else if (common(slot, writes.subList(0, i), slot, writes.subList(i, i + 1)) != null) {
                return Rule.WRITE.because(name + " writes " + register + " twice");
            }
        }
        return null;
    }

    private static @Nullable String misfit(Operation operation) {
        List<Role> roles = operation.opcode().roles();
        List<Operand> operands = operation.operands();
        if (operands.size() != roles.size()) {
            return "takes " + roles.size() + " operands, not " + operands.size();
        } else if (operation.guard().file() != RegisterFile.P) {
            return "has a guard that is no predicate";
        }
        for (int i = 0; i < roles.size(); i++) {
            String wanted = wanted(roles.get(i), operands.get(i));
            if (wanted != null) {
                return "needs " + wanted + " as operand " + (i + 1);
            }
        }
        return switch (operation.opcode()) {
            case EXTRACT, EXTRACTU, INSERT -> {
                int width = constant(operands.get(operands.size() - 2));
                yield width > 0 && width + constant(operands.getLast()) <= Integer.SIZE
                        ? null
                        : "needs a field within the word";
            }
            case UNPACK4, UNPACK4U -> (constant(operands.getLast()) & ~2) == 0 ? null : "starts at byte 0 or 2";
            default -> null;
        };
    }

    private static int constant(Operand operand) {
        return ((Operand.Constant) operand).value();
    }

    private static @Nullable String wanted(Role role, Operand operand) {
        if (role == Role.TARGET) {
            return operand instanceof Operand.Label ? null : "a label";
        } else if (role == Role.BYTE) {
            return operand instanceof Operand.Constant(int value) && value >>> Byte.SIZE == 0
                    ? null
                    : "a constant from 0 to 255";
        } else if (role.isPredicate()) {
            return operand instanceof Register register && register.file() == RegisterFile.P ? null : "a predicate";
        }
        if (!(operand instanceof Register register)) {
            return role == Role.SOURCE_OR_IMMEDIATE ? null : "a register";
        }
        if (register.file() == RegisterFile.P) {
            return "a register that is no predicate";
        }
        return role.isPair() && register.number() % 2 != 0 ? "an even register" : null;
    }

    /** Whether two operations, each right in its own slot, can share a packet. */
    public static @Nullable Violation conflict(Slot slot, Operation operation, Slot otherSlot, Operation other) {
        if (disturbs(operation.opcode(), other.opcode()) || disturbs(other.opcode(), operation.opcode())) {
            return Rule.SYNCHRONISATION.because(
                    operation.opcode().mnemonic() + " and " + other.opcode().mnemonic() + " share a packet");
        }
        List<Use> writes = operation.writes();
        List<Use> otherWrites = other.writes();
        if (slot != Slot.SCALAR && otherSlot != Slot.SCALAR && slot.cluster() == otherSlot.cluster()) {
            int read = banks(operation.reads()) & banks(other.reads());
            int clash = read != 0 ? read : banks(writes) & banks(otherWrites);
            if (clash != 0) {
                return Rule.BANK.because(slot + " and " + otherSlot + " both " + (read != 0 ? "read" : "write")
                        + " bank " + ((clash & 1) != 0 ? "D0-D7" : "D8-D15"));
            }
        }
        Register twice = operation.excludes(other) ? null : common(slot, writes, otherSlot, otherWrites);
        return twice == null ? null : Rule.WRITE.because(slot + " and " + otherSlot + " both write " + twice);
    }

    private static boolean disturbs(Opcode first, Opcode second) {
        return first.synchronises() && (second.synchronises() || second.isBranch() || second.accessesMemory());
    }

    private static int banks(List<Use> uses) {
        int banks = 0;
        for (Use use : uses) {
            banks |= use.register().bank() < 0 ? 0 : 1 << use.register().bank();
        }
        return banks;
    }

    private static @Nullable Register common(Slot slot, List<Use> uses, Slot otherSlot, List<Use> others) {
        for (Use use : uses) {
            for (Use other : others) {
                if (use.register().index(slot) == other.register().index(otherSlot)) {
                    return use.register();
                }
            }
        }
        return null;
    }

    private static @Nullable Violation transfers(Packet packet) {
        int senders = 0;
        int receivers = 0;
        int exchanges = 0;
        for (Slot slot : Slot.ALL) {
            Operation operation = packet.at(slot);
            if (operation != null) {
                Opcode opcode = operation.opcode();
                if ((opcode == Opcode.BDT || opcode == Opcode.DEX) && operation.isGuarded()) {
                    return Rule.TRANSFER.because(opcode + " has a guard");
                }
                senders += opcode == Opcode.BDT ? 1 : 0;
                receivers += opcode == Opcode.BDR ? 1 : 0;
                exchanges += opcode == Opcode.DEX ? 1 : 0;
            }
        }
        if (senders > 1 || (receivers > 0 && senders == 0)) {
            return Rule.TRANSFER.because(senders > 1 ? "the packet has more than one BDT" : "BDR has no BDT");
        }
        return exchanges == 1 ? Rule.TRANSFER.because("only one cluster has a DEX") : null;
    }
}
