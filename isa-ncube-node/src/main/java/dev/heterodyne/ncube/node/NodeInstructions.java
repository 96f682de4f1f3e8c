package dev.heterodyne.ncube.node;

import dev.heterodyne.core.cpu.InstructionSet;
import dev.heterodyne.core.cpu.Registers;
import dev.heterodyne.ncube.isa.Flag;
import dev.heterodyne.ncube.isa.Operand;
import java.util.ArrayList;
import java.util.List;

/** The node as a guest of the translation loop. */
final class NodeInstructions implements InstructionSet {
    static final int R0 = Registers.FIRST;
    static final int SP = R0 + Operand.REGISTERS;
    static final int FIRST_FLAG = SP + 1;
    static final int BASE = FIRST_FLAG + Flag.values().length;
    static final int WORK = BASE + 1;
    static final int COUNTS = WORK + 1;

    private static final Registers REGISTERS = new Registers(Node.class, fields(), SP, (long) Flag.ALL << FIRST_FLAG);

    private final Text text;
    private final long memoryBytes;
    private final boolean paged;

    NodeInstructions(Text text, long memoryBytes, boolean paged) {
        this.paged = paged;
        this.text = text;
        this.memoryBytes = memoryBytes;
    }

    private static List<String> fields() {
        List<String> fields = new ArrayList<>();
        for (int i = 0; i < Operand.REGISTERS; i++) {
            fields.add("r" + i);
        }
        fields.add("sp");
        for (Flag flag : Flag.values()) {
            fields.add("flag" + flag);
        }
        fields.addAll(List.of("base", "work", "counts"));
        return fields;
    }

    @Override
    public Registers registers() {
        return REGISTERS;
    }

    @Override
    public boolean carriesSlots() {
        return true;
    }

    /** The text is in no node's memory and never changes, so nothing is fetched through the machine. */
    @Override
    public Lifter newLifter(CodeSource unused) {
        return new NodeLifter(text, memoryBytes, paged);
    }
}
