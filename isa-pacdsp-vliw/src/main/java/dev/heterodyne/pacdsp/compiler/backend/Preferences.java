package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.pacdsp.image.Convention;
import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.RegisterFile;
import dev.heterodyne.pacdsp.isa.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Which registers a value may have, best first. The units that use it decide the files. Within the ping-pong file, a
 * bank is poor if the operation that the first scheduling put beside one of those uses has that bank too.
 */
final class Preferences {
    private static final List<RegisterFile> CLUSTER_FILES =
            List.of(RegisterFile.A, RegisterFile.AC, RegisterFile.C, RegisterFile.D);

    private final Map<MachineOp, MachineOp> partners = new HashMap<>();
    private final Map<RegisterFile, List<Register>> allocatable = new EnumMap<>(RegisterFile.class);

    /** The function has been scheduled. */
    Preferences(MachineFunction function) {
        for (RegisterFile file : RegisterFile.values()) {
            List<Register> registers = new ArrayList<>();
            for (int i = 0; i < file.size(); i++) {
                // Alternating banks keeps a small function to a few registers of each.
                registers.add(new Register(file, file == RegisterFile.D ? i % 2 * Register.BANK_SIZE + i / 2 : i));
            }
            registers.removeAll(List.of(Register.TRUE, Convention.SCALAR_STACK, Convention.CLUSTER_STACK));
            allocatable.put(file, registers);
        }
        for (MachineBlock block : function.blocks) {
            Map<Side, MachineOp> last = new EnumMap<>(Side.class);
            for (MachineOp op : block.ops) {
                MachineOp before = last.put(op.side, op);
                if (before != null && before.cycle == op.cycle && op.side.isCluster()) {
                    partners.put(op, before);
                    partners.put(before, op);
                }
            }
        }
    }

    List<Register> of(Life life, Map<Reg, Register> assigned) {
        Side side = life.reg.side;
        List<Register> choices = new ArrayList<>();
        for (RegisterFile file :
                side.isCluster() ? CLUSTER_FILES : List.of(side == Side.SCALAR ? RegisterFile.R : RegisterFile.P)) {
            if (!side.isCluster() || reaches(life, file)) {
                choices.addAll(Objects.requireNonNull(allocatable.get(file)));
            }
        }
        float[] bankCosts = new float[3];
        Map<Register, Float> savings = new LinkedHashMap<>();
        for (Life.Site site : life.sites) {
            MachineOp op = site.op();
            Register other = op.isCopy() ? assigned.get(op.reg(op.reg(0) == life.reg ? 1 : 0)) : null;
            if (other != null) {
                savings.merge(other, site.frequency(), Float::sum);
            }
            MachineOp partner = partners.get(op);
            if (partner != null) {
                addBankCosts(site, partner, assigned, bankCosts);
            }
        }
        if (bankCosts[1] != bankCosts[2]) {
            choices.sort((a, b) -> Float.compare(bankCosts[a.bank() + 1], bankCosts[b.bank() + 1]));
        }
        List<Register> copied = new ArrayList<>(savings.keySet());
        copied.sort(Comparator.comparing(savings::get));
        for (Register register : copied) {
            if (choices.remove(register)) {
                choices.addFirst(register);
            }
        }
        return choices;
    }

    private static boolean reaches(Life life, RegisterFile file) {
        for (Life.Site site : life.sites) {
            if (!site.op().reaches(site.op().slot, site.mention(), file)) {
                return false;
            }
        }
        return true;
    }

    /** The costs are for no bank, the first and the second. */
    private static void addBankCosts(Life.Site site, MachineOp partner, Map<Reg, Register> assigned, float[] costs) {
        Role role = site.mention().role;
        for (Mention other : partner.mentions) {
            Register register = assigned.get(other.reg);
            if (register != null
                    && register.bank() >= 0
                    && ((role.isRead() && other.role.isRead()) || (role.isWritten() && other.role.isWritten()))) {
                costs[1 + register.bank()] += site.frequency();
            }
        }
        // An operation that reads both banks leaves its partner neither.
        for (Mention other : site.op().mentions) {
            Register register = assigned.get(other.reg);
            if (register != null && register.bank() >= 0 && role.isRead() && other.role.isRead()) {
                costs[2 - register.bank()] += site.frequency() / 2;
            }
        }
    }
}
