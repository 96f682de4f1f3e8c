package dev.heterodyne.pacdsp.run;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.pacdsp.image.Convention;
import dev.heterodyne.pacdsp.image.Image;
import dev.heterodyne.pacdsp.image.PacketCode;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Operand;
import dev.heterodyne.pacdsp.isa.Operation;
import dev.heterodyne.pacdsp.isa.Packet;
import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.RegisterFile;
import dev.heterodyne.pacdsp.isa.Role;
import dev.heterodyne.pacdsp.isa.Slot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The instruction memory: an image's packets, which keep the rules and never change. They are named by number.
 *
 * <p>A block runs to the next label, to a packet that synchronises, or to the end of a branch's delay slots. A packet that
 * synchronises is a block by itself.
 */
public final class Code {
    final Instruction[][] packets;

    /** Each access, by its site. */
    final List<Instruction> accesses = new ArrayList<>();

    /** Where a branch through a register may go: return points, and labels that are used as values. */
    final BitSet entries = new BitSet();

    final Map<Variable, Long> variables;

    private final Image image;
    private final int[] addresses;
    private final int[] blockEnds;
    private final boolean[] synchronising;

    /** Takes the host address of each of the image's variables. */
    public Code(Image image, Map<Variable, Long> variables) {
        this.image = image;
        this.variables = variables;
        int count = image.packets().size();
        addresses = PacketCode.addresses(image.packets());
        packets = new Instruction[count][];
        synchronising = new boolean[count + 1];
        BitSet starts = new BitSet();
        for (int label : image.labels().values()) {
            starts.set(label);
        }
        for (int pc = 0; pc < count; pc++) {
            Packet packet = image.packets().get(pc);
            packets[pc] = decode(packet, pc);
            synchronising[pc] = packet.synchronises();
            if (synchronising[pc]) {
                starts.set(pc, pc + 2);
            } else if (packet.branch() != null) {
                starts.set(pc + Opcode.DELAY_SLOTS + 1);
            }
        }
        starts.set(count);
        blockEnds = new int[count];
        for (int pc = count - 1; pc >= 0; pc--) {
            blockEnds[pc] = starts.get(pc + 1) ? pc + 1 : blockEnds[pc + 1];
        }
    }

    private Instruction[] decode(Packet packet, int pc) {
        List<Instruction> decoded = new ArrayList<>();
        for (Slot slot : Slot.ALL) {
            Operation operation = packet.at(slot);
            if (operation == null) {
                continue;
            }
            Opcode opcode = operation.opcode();
            boolean receives = opcode == Opcode.BDR || opcode == Opcode.DEX;
            var instruction = new Instruction(slot, operation, receives ? Opcode.COPY.roles() : opcode.roles());
            for (int i = 0; i < operation.operands().size(); i++) {
                resolve(instruction, i, slot, operation.operands().get(i));
            }
            if (receives) {
                receive(instruction, packet);
            } else if (opcode.accessesMemory()) {
                instruction.site = accesses.size();
                accesses.add(instruction);
            } else if (opcode.isCall()) {
                instruction.returnAddress = addresses[pc + Opcode.DELAY_SLOTS + 1];
                entries.set(pc + Opcode.DELAY_SLOTS + 1);
            }
            decoded.add(instruction);
        }
        return decoded.toArray(new Instruction[0]);
    }

    private void receive(Instruction receiver, Packet packet) {
        Opcode sending = receiver.opcode == Opcode.BDR ? Opcode.BDT : Opcode.DEX;
        for (Slot slot : Slot.ALL) {
            Operation sender = packet.at(slot);
            if (slot != receiver.slot && sender != null && sender.opcode() == sending) {
                resolve(receiver, 1, slot, sender.operands().getLast());
            }
        }
    }

    private void resolve(Instruction instruction, int position, Slot slot, Operand operand) {
        instruction.registers[position] =
                operand instanceof Register register ? register.index(slot) : Instruction.NONE;
        instruction.upperHalf |= operand instanceof Operand.Address address && address.upperHalf();
        instruction.constants[position] = switch (operand) {
            case Register register -> register.file() == RegisterFile.P ? 1 : 0;
            case Operand.Constant(int value) -> value;
            case Operand.Address(Variable variable, int addend, boolean upper) ->
                (int) ((Objects.requireNonNull(variables.get(variable)) + addend) >> (upper ? Integer.SIZE : 0));
            case Operand.Label(String name) -> {
                int packet = packetOf(name);
                if (instruction.roles[position] == Role.TARGET) {
                    instruction.target = packet;
                } else {
                    entries.set(packet);
                }
                yield addresses[packet];
            }
        };
    }

    public int packetOf(String label) {
        return Objects.requireNonNull(image.labels().get(label));
    }

    int size() {
        return packets.length;
    }

    int addressOf(int pc) {
        return addresses[pc];
    }

    /** The packet at an address, or a negative number if a branch through a register may not go there. */
    int entryAt(int address) {
        int pc = Arrays.binarySearch(addresses, address);
        return pc >= 0 && entries.get(pc) ? pc : -1;
    }

    boolean synchronises(int pc) {
        return synchronising[pc];
    }

    int blockEnd(int pc) {
        return blockEnds[pc];
    }

    /** The branch whose delay slots end the block. */
    @Nullable
    Instruction branchOf(int pc) {
        int at = blockEnds[pc] - Opcode.DELAY_SLOTS - 1;
        return at >= pc && packets[at].length > 0 && packets[at][0].opcode.isBranch() ? packets[at][0] : null;
    }

    /** Whether a core that has used up its turn gives way on taking this branch, which ends the block. */
    boolean closesLoop(int pc, Instruction branch) {
        return !branch.opcode.isCall() && branch.target != Instruction.NONE && branch.target <= pc;
    }

    /** The source line of a packet or, if it has none, of the nearest in its block. */
    public Location locationOf(int pc) {
        for (int at = pc; pc < size() && at < blockEnds[pc]; at++) {
            for (Instruction instruction : packets[at]) {
                if (instruction.remark.location().isKnown()) {
                    return instruction.remark.location();
                }
            }
        }
        return Location.UNKNOWN;
    }

    /** The system and atomic operations that may run after a packet. */
    public List<Operation> synchronisationFrom(int start) {
        List<Operation> found = new ArrayList<>();
        BitSet seen = new BitSet();
        Deque<Integer> work = new ArrayDeque<>(List.of(start));
        while (!work.isEmpty()) {
            int pc = work.removeLast();
            if (pc < 0 || pc >= size() || seen.get(pc)) {
                continue;
            }
            seen.set(pc);
            Instruction branch = branchOf(pc);
            for (Instruction instruction : packets[pc]) {
                if (instruction.opcode.synchronises()) {
                    found.add(Objects.requireNonNull(image.packets().get(pc).at(instruction.slot)));
                }
            }
            if (branch == null ? !ends(pc) : (branch.mayFallThrough() || branch.opcode.isCall())) {
                work.add(blockEnds[pc]);
            }
            if (branch != null && branch.opcode == Opcode.BLR) {
                entries.stream().forEach(work::add);
            } else if (branch != null) {
                work.add(branch.target);
            }
        }
        return found;
    }

    /** Whether a packet ends the dispatch for certain. */
    boolean ends(int pc) {
        Instruction first = packets[pc].length == 0 ? null : packets[pc][0];
        return first != null
                && first.opcode == Opcode.TRAP
                && !first.isGuarded()
                && first.constants[0] <= Convention.TRAP_UNREACHABLE;
    }
}
