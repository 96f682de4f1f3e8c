package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.pacdsp.isa.Family;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.Remark;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes values out of registers: to the frame, or for a predicate to a scalar register, or to be made again. */
final class Spiller {
    private record Tenant(int end, int offset) {}

    private final MachineFunction function;
    private final Map<Reg, Integer> offsets = new HashMap<>();
    private final Map<Reg, Reg> holders = new HashMap<>();
    private final Map<Reg, MachineOp> recipes = new HashMap<>();
    private final Set<Reg> spilled = new HashSet<>();

    private Spiller(MachineFunction function) {
        this.function = function;
    }

    static void spill(MachineFunction function, List<Life> lives) {
        Spiller spiller = new Spiller(function);
        spiller.findPlaces(lives);
        for (MachineBlock block : function.blocks) {
            List<MachineOp> rewritten = new ArrayList<>();
            for (MachineOp op : block.ops) {
                spiller.rewrite(op, rewritten);
            }
            block.ops = rewritten;
        }
    }

    private void findPlaces(List<Life> lives) {
        lives.sort(Comparator.comparingInt(Life::start));
        PriorityQueue<Tenant> tenants = new PriorityQueue<>(Comparator.comparingInt(Tenant::end));
        for (Life life : lives) {
            spilled.add(life.reg);
            MachineOp recipe = recipeOf(life);
            if (life.reg.side == Side.SHARED) {
                holders.put(life.reg, function.newReg(Side.SCALAR));
            } else if (recipe != null) {
                recipes.put(life.reg, recipe);
            } else {
                int offset = !tenants.isEmpty() && tenants.element().end < life.start()
                        ? tenants.remove().offset
                        : function.reserve(Integer.BYTES, Integer.BYTES);
                tenants.add(new Tenant(life.end(), offset));
                offsets.put(life.reg, offset);
            }
        }
    }

    /** The only operation that writes it, if that gives a constant or an argument. */
    private @Nullable MachineOp recipeOf(Life life) {
        List<Life.Site> writes = new ArrayList<>(life.sites);
        writes.removeIf(site -> !site.mention().role.isWritten());
        MachineOp op = writes.size() == 1 ? writes.getFirst().op() : null;
        boolean repeatable = op != null
                && op.mentions.size() == 1
                && op.footprint == null
                && (op.opcode == Opcode.MOVI || op.opcode.family() == Family.LOAD);
        return repeatable && !function.checked ? op : null;
    }

    private void rewrite(MachineOp op, List<MachineOp> out) {
        if (!op.mentions.isEmpty() && recipes.get(op.reg(0)) == op) {
            return;
        }
        List<MachineOp> after = new ArrayList<>(0);
        Map<Reg, Reg> reloaded = new HashMap<>(0);
        for (Mention mention : op.mentions) {
            Reg reg = mention.reg;
            if (!spilled.contains(reg)) {
                continue;
            }
            Reg known = mention.role.isWritten() ? null : reloaded.get(reg);
            mention.reg = known != null ? known : function.newReg(reg.side);
            mention.reg.unspillable = true;
            if (known == null && mention.role.isRead()) {
                out.add(restore(reg, mention.reg, op));
                reloaded.put(reg, mention.reg);
            }
            if (mention.role.isWritten()) {
                after.add(save(reg, mention.reg, op));
            }
        }
        out.add(op);
        out.addAll(after);
    }

    private MachineOp restore(Reg reg, Reg to, MachineOp user) {
        MachineOp recipe = recipes.get(reg);
        if (recipe != null) {
            Object[] operands = recipe.operands.toArray();
            operands[0] = to;
            MachineOp again = new MachineOp(recipe.opcode, reg.side, operands);
            again.remark = recipe.remark;
            return again;
        }
        Reg holder = holders.get(reg);
        return holder == null
                ? inFrame(Opcode.LW, reg, to, user)
                : beside(user, new MachineOp(Opcode.SEQ, Side.SCALAR, Register.NONE, to, Register.TRUE, holder, 0));
    }

    private MachineOp save(Reg reg, Reg from, MachineOp writer) {
        Reg holder = holders.get(reg);
        return holder == null
                ? inFrame(Opcode.SW, reg, from, writer)
                : beside(writer, new MachineOp(Opcode.SEL, Side.SCALAR, holder, from, Register.NONE, 1));
    }

    private MachineOp inFrame(Opcode opcode, Reg reg, Reg temporary, MachineOp cause) {
        int offset = Objects.requireNonNull(offsets.get(reg));
        MachineOp op = new MachineOp(opcode, reg.side, temporary, function.stackPointer(reg.side), offset);
        op.footprint = new Footprint(Footprint.Area.SPILLS, null, offset, Integer.BYTES, opcode == Opcode.SW);
        return beside(cause, op);
    }

    private static MachineOp beside(MachineOp cause, MachineOp op) {
        op.remark = Remark.at(cause.remark.location());
        return op;
    }
}
