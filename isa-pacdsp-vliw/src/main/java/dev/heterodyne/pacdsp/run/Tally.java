package dev.heterodyne.pacdsp.run;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.Counts;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.pacdsp.image.Convention;
import dev.heterodyne.pacdsp.isa.Family;
import dev.heterodyne.pacdsp.isa.Opcode;

/** Turns how often blocks and accesses have run into counts by source line. */
final class Tally {
    private Tally() {}

    /** A packet's cycle goes to its first operation that has a line; an empty packet's to the line before. */
    static void block(Code code, int start, long times, LaunchProfile profile) {
        Location line = code.locationOf(start);
        for (int pc = start; pc < code.blockEnd(start); pc++) {
            for (int i = code.packets[pc].length - 1; i >= 0; i--) {
                Location own = code.packets[pc][i].remark.location();
                line = own.isKnown() ? own : line;
            }
            profile.at(line).add(Counter.PACKETS, times).add(Counter.CYCLES, times);
            for (Instruction instruction : code.packets[pc]) {
                Location own = instruction.remark.location();
                operation(instruction, times, profile.at(own.isKnown() ? own : line));
            }
        }
    }

    private static void operation(Instruction instruction, long times, Counts counts) {
        Opcode opcode = instruction.opcode;
        Counter slots = switch (instruction.slot.unit()) {
            case SCALAR -> Counter.SCALAR_SLOTS;
            case LOAD_STORE -> Counter.LOAD_STORE_SLOTS;
            case ARITHMETIC -> Counter.ARITHMETIC_SLOTS;
        };
        Counter kind = opcode.accessesMemory()
                ? Counter.MEMORY_INSTRUCTIONS
                : opcode.isBranch() || opcode.family() == Family.SYSTEM
                        ? Counter.CONTROL_INSTRUCTIONS
                        : Counter.INTEGER_INSTRUCTIONS;
        counts.add(Counter.INSTRUCTIONS, times).add(slots, times).add(kind, times);
        counts.add(Counter.BRANCHES, opcode.isBranch() ? times : 0);
        counts.add(
                Counter.BARRIERS,
                opcode == Opcode.TRAP && instruction.constants[0] >= Convention.TRAP_BARRIER ? times : 0);
    }

    /** An access has been performed so often in the span with a start, and has waited so long each time. */
    static void access(Instruction access, long times, int start, long wait, LaunchProfile profile) {
        Counts counts = profile.at(access.remark.location());
        Counter space = switch (start) {
            case Convention.GROUP_BASE, Convention.SHARED_BASE -> Counter.LOCAL_BYTES;
            case Convention.PRIVATE_BASE -> Counter.PRIVATE_BYTES;
            case Convention.DISPATCH_BASE -> Counter.CONSTANT_BYTES;
            default -> Counter.GLOBAL_BYTES;
        };
        counts.add(space, times * access.bytes)
                .add(Counter.STALL_CYCLES, times * wait)
                .add(Counter.CYCLES, times * wait);
        counts.add(Counter.MEMORY_BYTES, space == Counter.GLOBAL_BYTES ? times * access.bytes : 0);
        counts.add(Counter.ATOMICS, access.opcode.family() == Family.ATOMIC ? times : 0);
    }
}
