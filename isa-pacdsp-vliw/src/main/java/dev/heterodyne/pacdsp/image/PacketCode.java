package dev.heterodyne.pacdsp.image;

import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Operand;
import dev.heterodyne.pacdsp.isa.Operation;
import dev.heterodyne.pacdsp.isa.Packet;
import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.RegisterFile;
import dev.heterodyne.pacdsp.isa.Remark;
import dev.heterodyne.pacdsp.isa.Role;
import dev.heterodyne.pacdsp.isa.Slot;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The bytes of a packet: a cap, a head for each operation, then their tails. docs/pacdsp-instructions.md has the fields. */
public final class PacketCode {
    private static final int REPLAY_SHIFT = 5;
    private static final int LENGTH_SHIFT = 7;
    private static final int GUARD_SHIFT = 8;
    private static final int NEGATED = 1 << 12;
    private static final int MODE_SHIFT = 13;
    private static final int FILE_SHIFT = 4;

    // How the operand that may be an immediate is held.
    private static final int REGISTER = 0;
    private static final int BYTE = 1;
    private static final int SHORT = 2;
    private static final int WORD = 3;
    private static final int LABEL = 4;
    private static final int LOWER_ADDRESS = 5;
    private static final int UPPER_ADDRESS = 6;
    private static final int[] MODE_BYTES = {1, 1, 2, 4, 4, 8, 8};

    private static final List<RegisterFile> FILES = List.of(RegisterFile.values());

    /** Numbers for what an operand names. */
    interface Numbering {
        int addressOf(String label);

        int numberOf(Variable variable);
    }

    /** The reverse. Each throws {@link IllegalArgumentException} if there is no such thing. */
    interface Naming {
        String labelAt(int address);

        Variable variable(int number);
    }

    private PacketCode() {}

    /** The address of each packet, and last that of the code's end. */
    public static int[] addresses(List<Packet> packets) {
        int[] addresses = new int[packets.size() + 1];
        for (int i = 0; i < packets.size(); i++) {
            addresses[i + 1] = Math.addExact(addresses[i], length(packets.get(i)));
        }
        return addresses;
    }

    private static int length(Packet packet) {
        int length = Short.BYTES;
        for (Operation operation : spelledOut(packet)) {
            length += Short.BYTES;
            for (int i = 0; i < operation.operands().size(); i++) {
                length += operation.opcode().roles().get(i) == Role.BYTE
                        ? 1
                        : MODE_BYTES[modeOf(operation.operands().get(i))];
            }
        }
        return length;
    }

    private static List<Operation> spelledOut(Packet packet) {
        List<Operation> operations = new ArrayList<>();
        for (Slot slot : Slot.ALL) {
            Operation operation = packet.at(slot);
            if (operation != null && !isReplayed(packet, slot)) {
                operations.add(operation);
            }
        }
        return operations;
    }

    private static boolean isReplayed(Packet packet, Slot slot) {
        Operation second = packet.at(slot);
        Operation first = packet.at(Slot.of(slot.unit(), 0));
        return slot.cluster() == 1
                && first != null
                && second != null
                && first.with(Remark.NONE).equals(second.with(Remark.NONE));
    }

    private static int replayBit(Slot slot) {
        return 1 << (REPLAY_SHIFT + slot.position() - Slot.LS2.position());
    }

    private static int modeOf(Operand operand) {
        return switch (operand) {
            case Register _ -> REGISTER;
            case Operand.Constant(int value) -> value == (byte) value ? BYTE : value == (short) value ? SHORT : WORD;
            case Operand.Label _ -> LABEL;
            case Operand.Address address -> address.upperHalf() ? UPPER_ADDRESS : LOWER_ADDRESS;
        };
    }

    /** The buffer is little-endian, and its position is the packet's address. */
    static void write(Packet packet, ByteBuffer code, Numbering numbering) {
        int start = code.position();
        int cap = length(packet) << LENGTH_SHIFT;
        for (Slot slot : Slot.ALL) {
            cap |= packet.at(slot) == null ? 0 : isReplayed(packet, slot) ? replayBit(slot) : 1 << slot.position();
        }
        code.putShort((short) cap);
        List<Operation> operations = spelledOut(packet);
        for (Operation operation : operations) {
            int flexible = operation.opcode().roles().indexOf(Role.SOURCE_OR_IMMEDIATE);
            int mode = flexible < 0 ? REGISTER : modeOf(operation.operands().get(flexible));
            code.putShort((short) (operation.opcode().code()
                    | operation.guard().number() << GUARD_SHIFT
                    | (operation.negated() ? NEGATED : 0)
                    | mode << MODE_SHIFT));
        }
        for (Operation operation : operations) {
            for (int i = 0; i < operation.operands().size(); i++) {
                Operand operand = operation.operands().get(i);
                switch (operand) {
                    case Register(RegisterFile file, int number) ->
                        code.put((byte) (FILES.indexOf(file) << FILE_SHIFT | number));
                    case Operand.Constant(int value) -> {
                        int bytes = operation.opcode().roles().get(i) == Role.BYTE ? 1 : MODE_BYTES[modeOf(operand)];
                        for (int b = 0; b < bytes; b++) {
                            code.put((byte) (value >> (b * Byte.SIZE)));
                        }
                    }
                    case Operand.Label(String name) -> code.putInt(numbering.addressOf(name) - start);
                    case Operand.Address(Variable variable, int addend, boolean _) ->
                        code.putInt(numbering.numberOf(variable)).putInt(addend);
                }
            }
        }
    }

    /** Throws {@link IllegalArgumentException} or {@link java.nio.BufferUnderflowException} for what is no packet. */
    static Packet read(ByteBuffer code, Naming naming) {
        int start = code.position();
        int cap = Short.toUnsignedInt(code.getShort());
        int[] heads = new int[Slot.ALL.size()];
        for (int i = 0; i < heads.length; i++) {
            heads[i] = (cap & (1 << i)) == 0 ? -1 : Short.toUnsignedInt(code.getShort());
        }
        Packet packet = Packet.NOP;
        for (Slot slot : Slot.ALL) {
            int head = heads[slot.position()];
            if (head >= 0) {
                packet = packet.with(slot, operation(head, code, start, naming));
            } else if (slot.cluster() == 1 && (cap & replayBit(slot)) != 0) {
                packet = packet.with(slot, packet.at(Slot.of(slot.unit(), 0)));
            }
        }
        // Addresses are worked out again from the packets, so each has to be in its one shortest form.
        if (cap >> LENGTH_SHIFT != code.position() - start || cap >> LENGTH_SHIFT != length(packet)) {
            throw new IllegalArgumentException("its cap gives the wrong length");
        }
        return packet;
    }

    private static Operation operation(int head, ByteBuffer code, int start, Naming naming) {
        int number = head & 0xff;
        if (number >= Opcode.ALL.size()) {
            throw new IllegalArgumentException("no operation has the code " + number);
        }
        Opcode opcode = Opcode.ALL.get(number);
        List<Operand> operands = new ArrayList<>();
        for (Role role : opcode.roles()) {
            int mode = role == Role.SOURCE_OR_IMMEDIATE ? head >> MODE_SHIFT : role == Role.TARGET ? LABEL : REGISTER;
            operands.add(
                    role == Role.BYTE
                            ? new Operand.Constant(Byte.toUnsignedInt(code.get()))
                            : operand(mode, code, start, naming));
        }
        var guard = new Register(RegisterFile.P, (head >> GUARD_SHIFT) & 0xf);
        return new Operation(opcode, guard, (head & NEGATED) != 0, operands, Remark.NONE);
    }

    private static Operand operand(int mode, ByteBuffer code, int start, Naming naming) {
        return switch (mode) {
            case REGISTER -> register(Byte.toUnsignedInt(code.get()));
            case BYTE -> new Operand.Constant(code.get());
            case SHORT -> new Operand.Constant(code.getShort());
            case WORD -> new Operand.Constant(code.getInt());
            case LABEL -> new Operand.Label(naming.labelAt(start + code.getInt()));
            case LOWER_ADDRESS, UPPER_ADDRESS ->
                new Operand.Address(naming.variable(code.getInt()), code.getInt(), mode == UPPER_ADDRESS);
            default -> throw new IllegalArgumentException("no immediate has the mode " + mode);
        };
    }

    private static Register register(int field) {
        RegisterFile file = field >> FILE_SHIFT < FILES.size() ? FILES.get(field >> FILE_SHIFT) : null;
        int number = field & ((1 << FILE_SHIFT) - 1);
        if (file == null || number >= file.size()) {
            throw new IllegalArgumentException("no register has the code " + field);
        }
        return new Register(file, number);
    }
}
