package dev.heterodyne.pacdsp.image;

import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.pacdsp.isa.Operand;
import dev.heterodyne.pacdsp.isa.Operation;
import dev.heterodyne.pacdsp.isa.Packet;
import dev.heterodyne.pacdsp.isa.Slot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A program for the PACDSP, which its maker fills in. {@link ImageWriter} checks it and gives its binary form. */
public final class Image {
    /** Labels that start so lose their names in the binary form. */
    public static final String LOCAL_LABEL = ".L";

    private static final int MOST_ALIGNMENT = 1 << 16;

    private final List<Packet> packets = new ArrayList<>();
    private final Map<String, Integer> labels = new LinkedHashMap<>();
    private final List<Kernel> kernels = new ArrayList<>();
    private final Program data = new Program();

    public List<Packet> packets() {
        return packets;
    }

    /** The number of each label's packet. */
    public Map<String, Integer> labels() {
        return labels;
    }

    /** Names the next packet to be added. */
    public void label(String name) {
        if (labels.putIfAbsent(name, packets.size()) != null) {
            throw new IllegalArgumentException("the label " + name + " is defined twice");
        }
    }

    public List<Kernel> kernels() {
        return kernels;
    }

    /** The global and read-only {@link Variable variables}, their relocations and the notes. It has no functions. */
    public Program data() {
        return data;
    }

    /** Takes over all of a program but its code. */
    public void adoptData(Program program) {
        data.variables().addAll(program.variables());
        data.relocations().addAll(program.relocations());
        data.notes().addAll(program.notes());
    }

    /** What keeps the variables and kernels from being loaded, or null. */
    public @Nullable String flaw() {
        Set<Variable> allocated = new HashSet<>();
        for (Variable variable : data.variables()) {
            if (!allocated.add(variable) || (variable.space() != Space.GLOBAL && variable.space() != Space.READONLY)) {
                return "variable " + variable + " is neither global nor read-only, or is listed twice";
            }
        }
        for (Program.Relocation relocation : data.relocations()) {
            if (!allocated.containsAll(List.of(relocation.holder(), relocation.target()))
                    || relocation.offset() < 0
                    || relocation.offset() > relocation.holder().size() - Long.BYTES) {
                return "a relocation of " + relocation.holder() + " is not within global or read-only variables";
            }
        }
        Set<String> names = new HashSet<>();
        for (Kernel kernel : kernels) {
            if (!names.add(kernel.name())) {
                return "two kernels are both called " + kernel.name();
            } else if (labels.getOrDefault(kernel.entry(), packets.size()) >= packets.size()) {
                return "kernel " + kernel.name() + " starts at " + kernel.entry() + ", and no packet has that label";
            }
        }
        for (Operation operation : operations()) {
            for (Operand operand : operation.operands()) {
                if (operand instanceof Operand.Address address && !allocated.contains(address.variable())) {
                    return "the code takes the address of " + address.variable()
                            + ", which is neither global nor read-only";
                }
            }
        }
        return null;
    }

    /** What is wrong with a variable in itself, or null. */
    public static @Nullable String flawOf(Variable variable) {
        byte[] initializer = variable.initializer();
        if (Integer.bitCount(variable.alignment()) != 1
                || variable.alignment() < 0
                || variable.alignment() > MOST_ALIGNMENT) {
            return "the alignment of " + variable + " is not a power of two up to " + MOST_ALIGNMENT;
        } else if (variable.size() < 0 || (initializer != null && initializer.length > variable.size())) {
            return variable + " is smaller than its contents";
        }
        return variable.space() == Space.FLAT ? variable + " is in no address space" : null;
    }

    /** Those of every packet, in order. */
    public List<Operation> operations() {
        List<Operation> operations = new ArrayList<>();
        for (Packet packet : packets) {
            for (Slot slot : Slot.ALL) {
                Operation operation = packet.at(slot);
                if (operation != null) {
                    operations.add(operation);
                }
            }
        }
        return operations;
    }
}
