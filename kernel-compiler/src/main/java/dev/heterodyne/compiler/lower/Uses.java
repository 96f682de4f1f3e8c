package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.Body;
import dev.heterodyne.compiler.llvm.Instruction;
import dev.heterodyne.compiler.llvm.Opcode;
import dev.heterodyne.compiler.llvm.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who uses each value of a function, and what follows from that for how to make the value. */
final class Uses {
    private final List<List<Instruction>> users = new ArrayList<>();
    private final @Nullable Instruction[] definitions;

    Uses(Body body) {
        definitions = new Instruction[body.slotCount()];
        for (int slot = 0; slot < body.slotCount(); slot++) {
            users.add(new ArrayList<>(2));
        }
        for (List<Instruction> block : body.blocks()) {
            for (Instruction instruction : block) {
                if (instruction.slot() != Instruction.NONE) {
                    definitions[instruction.slot()] = instruction;
                }
                for (Value operand : instruction.operands()) {
                    if (operand instanceof Value.Local local) {
                        users.get(local.slot()).add(instruction);
                    }
                }
            }
        }
    }

    /** Null for a parameter. */
    @Nullable
    Instruction definition(int slot) {
        return definitions[slot];
    }

    boolean isUsedOnce(int slot) {
        return users.get(slot).size() == 1;
    }

    /** Whether a narrow integer is better loaded with its sign. */
    boolean wantsSign(int slot) {
        for (Instruction user : users.get(slot)) {
            Opcode opcode = user.opcode();
            if (opcode == Opcode.SEXT
                    || opcode == Opcode.SITOFP
                    || opcode == Opcode.ASHR
                    || (opcode == Opcode.ICMP && user.detail().startsWith("s"))) {
                return true;
            }
        }
        return false;
    }

    /** Whether a pointer, and each that is derived from it, is used for nothing but reading. */
    boolean isOnlyRead(int pointer) {
        List<Integer> work = new ArrayList<>(List.of(pointer));
        while (!work.isEmpty()) {
            int slot = work.removeLast();
            for (Instruction user : users.get(slot)) {
                if (derivesAddress(user)) {
                    work.add(user.slot());
                } else if (user.opcode() != Opcode.LOAD && !copiesFrom(user, slot)) {
                    return false;
                }
            }
        }
        return true;
    }

    /**
     * The same for one operand.
     *
     * @param resultIsOnlyRead the answer for the result of a constant expression, which has no slot
     */
    boolean onlyReads(Instruction user, int operand, boolean resultIsOnlyRead) {
        if (derivesAddress(user)) {
            return operand == 0 && (user.slot() == Instruction.NONE ? resultIsOnlyRead : isOnlyRead(user.slot()));
        }
        return user.opcode() == Opcode.LOAD || (isCopy(user) && operand == 1);
    }

    private static boolean derivesAddress(Instruction user) {
        return user.type().isPointer()
                && (user.opcode() == Opcode.GETELEMENTPTR
                        || user.opcode() == Opcode.BITCAST
                        || (user.opcode() == Opcode.ADDRSPACECAST && user.type().addressSpace() == Pointers.GENERIC));
    }

    private static boolean isCopy(Instruction user) {
        return user.opcode() == Opcode.CALL && user.detail().startsWith("llvm.memcpy.");
    }

    private static boolean copiesFrom(Instruction user, int slot) {
        return isCopy(user) && !(user.operand(0) instanceof Value.Local target && target.slot() == slot);
    }
}
