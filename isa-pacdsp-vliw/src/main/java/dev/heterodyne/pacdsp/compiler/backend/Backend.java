package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import dev.heterodyne.pacdsp.image.Image;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Packet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds functions to an image. Callees come before their callers, except in a recursion. */
public final class Backend {
    /**
     * A function whose values are words and conditions.
     *
     * @param laneClusters the cluster of each store in vectorized code
     * @param records the variable that holds the work-items' records in serialized code
     */
    public record Input(
            Function function,
            Map<Instr, Integer> laneClusters,
            @Nullable Variable records) {}

    private static final int CALL_ALIGNMENT = 16;

    private final Image image;
    private final Map<Function, Callee> compiled = new HashMap<>();
    private final Map<Function, String> labels = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private int localLabels;

    public Backend(Image image) {
        this.image = image;
    }

    /** The function's name, as far as an assembler could read that and no other has it. */
    public String labelOf(Function function) {
        return labels.computeIfAbsent(function, _ -> {
            String label = function.name().replaceAll("\\W", "_");
            while (!taken.add(label)) {
                label += "_";
            }
            return label;
        });
    }

    String newLabel() {
        return Image.LOCAL_LABEL + localLabels++;
    }

    Callee calleeOf(Function function) {
        return compiled.getOrDefault(function, Callee.unknown());
    }

    public Callee compile(Input input) {
        Function function = input.function();
        BitSet clobbers = new BitSet();
        long calleeBytes = 0;
        boolean bounded = true;
        for (Function called : Intrinsics.calleesOf(function)) {
            Callee callee = calleeOf(called);
            clobbers.or(callee.clobbers());
            calleeBytes = Math.max(calleeBytes, callee.bounded() ? callee.stackBytes() : 0);
            bounded &= callee.bounded();
        }
        MachineFunction machine = new MachineFunction(function.keepsFaults(), calleeBytes);
        new Selector(input, machine, this).run();
        DeadOps.remove(machine);
        Coalescer.run(machine);
        Scheduler.run(machine, false);
        Allocator.run(machine);
        machine.reserve(0, CALL_ALIGNMENT);
        moveStackAroundRecursion(machine);
        Scheduler.run(machine, true);
        image.label(labelOf(function));
        for (MachineBlock block : machine.blocks) {
            emit(block, clobbers);
        }
        Callee result = new Callee(clobbers, machine.stackBytes(), bounded);
        compiled.put(function, result);
        return result;
    }

    private static void moveStackAroundRecursion(MachineFunction machine) {
        int bytes = (int) machine.stackBytes();
        for (int i = 0; i < machine.blocks.size(); i++) {
            List<MachineOp> ops = machine.blocks.get(i).ops;
            Callee callee = ops.isEmpty() ? null : ops.getLast().callee;
            for (Side side : callee == null || callee.bounded() ? List.<Side>of() : Side.WORDS) {
                Reg stack = machine.stackPointer(side);
                ops.add(ops.size() - 1, new MachineOp(Opcode.SUB, side, stack, stack, bytes));
                machine.blocks.get(i + 1).ops.addFirst(new MachineOp(Opcode.ADD, side, stack, stack, bytes));
            }
        }
    }

    private void emit(MachineBlock block, BitSet clobbers) {
        Packet[] packets = new Packet[block.length];
        Arrays.fill(packets, Packet.NOP);
        for (MachineOp op : block.ops) {
            packets[op.cycle] = op.addTo(packets[op.cycle]);
            for (Mention mention : op.mentions) {
                if (mention.role.isWritten()) {
                    clobbers.set(Objects.requireNonNull(mention.reg.physical).index(mention.reg.side.port));
                }
            }
        }
        if (!block.predecessors.isEmpty()) {
            image.label(block.label);
        }
        Collections.addAll(image.packets(), packets);
    }
}
