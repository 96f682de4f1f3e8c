package dev.heterodyne.pacdsp;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.pacdsp.image.Image;
import dev.heterodyne.pacdsp.isa.Family;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Operand;
import dev.heterodyne.pacdsp.isa.Operation;
import dev.heterodyne.pacdsp.isa.Packet;
import dev.heterodyne.pacdsp.isa.PacketRules;
import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.RegisterFile;
import dev.heterodyne.pacdsp.isa.Remark;
import dev.heterodyne.pacdsp.isa.Role;
import dev.heterodyne.pacdsp.isa.Slot;
import dev.heterodyne.pacdsp.text.Assembler;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Legal programs drawn from the instruction table, with loops, branches, calls and filled delay slots. Each works on one
 * buffer, and leaves all its registers in the second half of it.
 */
final class RandomProgram {
    static final int WORDS = 256;

    private static final int[] EDGES = {0, 1, -1, 31, 32, 0x7f, 0x80, 0x7fff, 0x8000, 0x80008000, 0x7fffffff, 0x80000000
    };
    private static final Register SCALAR_BASE = new Register(RegisterFile.R, 15);
    private static final Register CLUSTER_BASE = new Register(RegisterFile.A, 7);

    /** Registers from these up hold counts, return addresses and bases. */
    private static final int FIRST_KEPT_R = 10;

    private static final int FIRST_KEPT_A = 6;

    private final Random random;
    private final Image image;
    private final int[] ready = new int[Register.COUNT];
    private int labels;

    private RandomProgram(long seed) throws Exception {
        random = new Random(seed);
        image = Assembler.assemble("random.s", """
                .kernel random, serialized
                .argument @data, global
                { LW R15, _, @data | LW A7, _, @data | | LW A7, _, @data }
                {}
                {}
                """);
    }

    static Image of(long seed) throws Exception {
        return new RandomProgram(seed).build();
    }

    static int value(Random random) {
        return random.nextBoolean() ? random.nextInt() : EDGES[random.nextInt(EDGES.length)];
    }

    private Image build() {
        for (Slot slot : Slot.ALL) {
            for (Register register : registers(slot, true)) {
                alone(slot, Operation.of(Opcode.MOVI, register, new Operand.Constant(value(random))));
            }
        }
        for (int i = 0; i < 3; i++) {
            statement(0);
        }
        dump();
        alone(Slot.SCALAR, Operation.of(Opcode.TRAP, new Operand.Constant(0)));
        label("function");
        straight();
        branch(Operation.of(Opcode.BR, scalar(14)));
        return image;
    }

    private void statement(int depth) {
        straight();
        var label = new Operand.Label("label" + labels++);
        switch (depth == 3 ? 3 + random.nextInt(2) : random.nextInt(5)) {
            case 0, 1 -> {
                Register count = scalar(FIRST_KEPT_R + depth);
                alone(Slot.SCALAR, Operation.of(Opcode.MOVI, count, new Operand.Constant(random.nextInt(7))));
                label(label.name());
                statement(depth + 1);
                branch(Operation.of(Opcode.LBCB, count, label));
            }
            case 2 -> {
                branch(Operation.of(Opcode.B, label).guardedBy(predicate(), random.nextBoolean()));
                statement(depth + 1);
                label(label.name());
            }
            case 3 -> branch(guarded(Operation.of(Opcode.BL, scalar(14), new Operand.Label("function"))));
            default -> {
                alone(Slot.SCALAR, Operation.of(Opcode.MOVI, scalar(13), new Operand.Label("function")));
                branch(guarded(Operation.of(Opcode.BLR, scalar(14), scalar(13))));
            }
        }
    }

    private void straight() {
        for (int n = 2 + random.nextInt(8); n > 0; n--) {
            fill(Packet.NOP, 3, true);
        }
    }

    private void label(String name) {
        drain();
        image.label(name);
    }

    private void drain() {
        add(Packet.NOP);
        add(Packet.NOP);
    }

    private void alone(Slot slot, Operation operation) {
        add(Packet.NOP.with(slot, operation));
    }

    private void branch(Operation operation) {
        drain();
        fill(Packet.NOP.with(Slot.SCALAR, operation), 3, false);
        for (int left = Opcode.DELAY_SLOTS; left > 0; left--) {
            fill(Packet.NOP, left, false);
        }
    }

    private void fill(Packet start, int mostLatency, boolean maySynchronise) {
        Packet packet = start;
        for (int tries = 0; tries < 24; tries++) {
            Opcode opcode = Opcode.ALL.get(random.nextInt(Opcode.ALL.size()));
            Slot slot = Slot.ALL.get(random.nextInt(Slot.ALL.size()));
            boolean wanted = !opcode.isBranch()
                    && opcode.family() != Family.SYSTEM
                    && (!opcode.synchronises() || (maySynchronise && random.nextInt(4) == 0));
            if (wanted && opcode.latency() <= mostLatency && packet.at(slot) == null) {
                Packet more = packet.with(slot, draw(opcode, slot));
                Slot partner = slot == Slot.LS1 ? Slot.LS2 : Slot.LS1;
                if ((opcode == Opcode.BDR || opcode == Opcode.DEX) && more.at(partner) == null) {
                    more = more.with(partner, draw(opcode == Opcode.BDR ? Opcode.BDT : opcode, partner));
                }
                packet = PacketRules.check(more) == null && isReady(more) ? more : packet;
            }
        }
        add(packet);
    }

    private boolean isReady(Packet packet) {
        int now = image.packets().size();
        return Slot.ALL.stream()
                .filter(slot -> packet.at(slot) != null)
                .allMatch(slot -> packet.at(slot).reads().stream()
                                .allMatch(use -> ready[use.register().index(slot)] <= now + use.delay())
                        && packet.at(slot).writes().stream()
                                .allMatch(use -> ready[use.register().index(slot)] < now + use.delay()));
    }

    private void add(Packet packet) {
        for (Slot slot : Slot.ALL) {
            for (Operation.Use use : packet.at(slot) == null
                    ? List.<Operation.Use>of()
                    : packet.at(slot).writes()) {
                int index = use.register().index(slot);
                ready[index] = Math.max(ready[index], image.packets().size() + use.delay());
            }
        }
        image.packets().add(packet);
    }

    private Operation draw(Opcode opcode, Slot slot) {
        List<Operand> operands = new ArrayList<>();
        for (Role role : opcode.roles()) {
            operands.add(operand(role, slot));
        }
        if (opcode.accessesMemory() && random.nextInt(10) != 0) {
            boolean steps = opcode.roles().get(1) == Role.UPDATED;
            operands.set(1, slot == Slot.SCALAR ? SCALAR_BASE : CLUSTER_BASE);
            if (opcode.family() != Family.ATOMIC) {
                operands.set(2, new Operand.Constant(steps ? random.nextInt(3) * 4 - 4 : random.nextInt(WORDS) - 4));
            }
        }
        var operation = Operation.of(opcode, operands.toArray(Operand[]::new));
        return guarded(operation)
                .with(Remark.at(new Location("random.s", 1 + image.packets().size())));
    }

    private Operation guarded(Operation operation) {
        return random.nextInt(4) == 0 ? operation.guardedBy(predicate(), random.nextBoolean()) : operation;
    }

    private Operand operand(Role role, Slot slot) {
        if (role.isPredicate()) {
            return predicate();
        } else if (role == Role.BYTE) {
            return new Operand.Constant(random.nextInt(random.nextBoolean() ? 3 : 33));
        } else if (role == Role.SOURCE_OR_IMMEDIATE && random.nextInt(3) == 0) {
            return new Operand.Constant(value(random));
        } else if (random.nextInt(30) == 0) {
            return Register.NONE;
        }
        List<Register> registers = registers(slot, role.isWritten());
        return registers.get(random.nextInt(registers.size()) & (role.isPair() ? -2 : -1));
    }

    private static List<Register> registers(Slot slot, boolean written) {
        List<Register> registers = new ArrayList<>();
        for (RegisterFile file :
                List.of(RegisterFile.R, RegisterFile.A, RegisterFile.AC, RegisterFile.C, RegisterFile.D)) {
            int count = file == RegisterFile.R ? FIRST_KEPT_R : file == RegisterFile.A ? FIRST_KEPT_A : file.size();
            for (int i = 0;
                    i < count && (written ? file.isWritableBy(slot.unit()) : file.isReadableBy(slot.unit()));
                    i++) {
                registers.add(new Register(file, i));
            }
        }
        return registers;
    }

    private Register predicate() {
        return new Register(RegisterFile.P, random.nextInt(6));
    }

    private static Register scalar(int number) {
        return new Register(RegisterFile.R, number);
    }

    /** Accumulators and predicates leave through D0, which has been stored by then. */
    private void dump() {
        drain();
        image.packets().add(image.packets().getFirst());
        drain();
        Register carrier = new Register(RegisterFile.D, 0);
        int offset = WORDS * 2;
        for (Slot slot : List.of(Slot.SCALAR, Slot.LS1, Slot.LS2)) {
            Register base = slot == Slot.SCALAR ? SCALAR_BASE : CLUSTER_BASE;
            for (Register register : registers(slot, true)) {
                offset += 4;
                alone(slot, Operation.of(Opcode.SW, register, base, new Operand.Constant(offset)));
            }
            for (int i = 0; slot != Slot.SCALAR && i < RegisterFile.AC.size(); i++) {
                Register accumulator = new Register(RegisterFile.AC, i);
                Slot arithmetic = Slot.ALL.get(slot.position() + 1);
                alone(arithmetic, Operation.of(Opcode.COPY, carrier, accumulator));
                alone(
                        arithmetic,
                        Operation.of(Opcode.NOT, carrier, carrier).guardedBy(new Register(RegisterFile.P, i), false));
                offset += 4;
                alone(slot, Operation.of(Opcode.SW, carrier, base, new Operand.Constant(offset)));
            }
        }
    }
}
