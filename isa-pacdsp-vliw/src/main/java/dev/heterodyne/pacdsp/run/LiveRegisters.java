package dev.heterodyne.pacdsp.run;

import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.Role;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The registers that may be read again from the start of each block. Translated code saves no others when it leaves. */
final class LiveRegisters {
    private final Code code;
    private final BitSet[] live;
    private final BitSet atEntries = new BitSet();

    LiveRegisters(Code code) {
        this.code = code;
        live = new BitSet[code.size() + 1];
        live[code.size()] = new BitSet();
        List<Integer> starts = new ArrayList<>();
        List<BitSet> killed = new ArrayList<>();
        for (int pc = 0; pc < code.size(); pc = code.blockEnd(pc)) {
            starts.add(pc);
            killed.add(summarise(pc));
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int i = starts.size() - 1; i >= 0; i--) {
                int pc = starts.get(i);
                int before = live[pc].cardinality() + atEntries.cardinality();
                BitSet after = after(pc);
                after.andNot(killed.get(i));
                live[pc].or(after);
                if (code.entries.get(pc)) {
                    atEntries.or(live[pc]);
                }
                changed |= live[pc].cardinality() + atEntries.cardinality() != before;
            }
        }
    }

    BitSet at(int pc) {
        return live[pc];
    }

    /** For a branch through a register. */
    BitSet atAnyEntry() {
        return atEntries;
    }

    /** Notes what a block reads first, and returns what it is sure to write. */
    private BitSet summarise(int start) {
        BitSet read = new BitSet(Register.COUNT);
        BitSet killed = new BitSet(Register.COUNT);
        for (int pc = code.blockEnd(start) - 1; pc >= start; pc--) {
            BitSet written = new BitSet(Register.COUNT);
            for (Instruction instruction : code.packets[pc]) {
                if (!instruction.isGuarded()) {
                    collect(instruction, true, written);
                }
            }
            killed.or(written);
            read.andNot(written);
            for (Instruction instruction : code.packets[pc]) {
                collect(instruction, false, read);
            }
        }
        live[start] = read;
        return killed;
    }

    static void collect(Instruction instruction, boolean written, BitSet into) {
        if (!written && instruction.guard != Instruction.NONE) {
            into.set(instruction.guard);
        }
        for (int i = 0; i < instruction.roles.length; i++) {
            Role role = instruction.roles[i];
            int register = instruction.registers[i];
            if (register != Instruction.NONE && (written ? role.isWritten() : role.isRead())) {
                into.set(register, register + (role.isPair() ? 2 : 1));
            }
        }
    }

    private BitSet after(int pc) {
        Instruction branch = code.branchOf(pc);
        BitSet after = new BitSet(Register.COUNT);
        if (branch == null ? !code.ends(pc) : branch.mayFallThrough()) {
            after.or(live[code.blockEnd(pc)]);
        }
        if (branch != null) {
            after.or(branch.target == Instruction.NONE ? atEntries : live[branch.target]);
        }
        return after;
    }
}
