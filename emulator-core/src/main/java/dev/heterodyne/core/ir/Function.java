package dev.heterodyne.core.ir;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A kernel or a function. A kernel has no parameters: its arguments are its kernarg variables, in order. */
public final class Function implements Detail {
    private final String name;
    private final boolean kernel;
    private final Type result;
    private final List<Instr> params = new ArrayList<>();
    private final List<Variable> variables = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();
    private final List<Type> slots = new ArrayList<>();
    private final Map<Type, Map<Long, Instr>> constants = new EnumMap<>(Type.class);
    private boolean keepsFaults;
    private int instrLimit;
    private int blockLimit;

    private Function(String name, boolean kernel, Type result) {
        this.name = name;
        this.kernel = kernel;
        this.result = result;
    }

    public static Function kernel(String name) {
        return new Function(name, true, Type.VOID);
    }

    public static Function function(String name, Type result, List<Type> paramTypes) {
        Function function = new Function(name, false, result);
        for (Type type : paramTypes) {
            function.params.add(function.create(Op.PARAM, type, function.params.size(), null, Location.UNKNOWN));
        }
        return function;
    }

    public String name() {
        return name;
    }

    public boolean isKernel() {
        return kernel;
    }

    /** Whether passes must leave in it all that a checker might object to, such as a load whose value is unused. */
    public boolean keepsFaults() {
        return keepsFaults;
    }

    public void keepFaults() {
        keepsFaults = true;
    }

    public void allowDroppingFaults() {
        keepsFaults = false;
    }

    public Type result() {
        return result;
    }

    public List<Instr> params() {
        return params;
    }

    /** Its kernarg, group and private variables. Only a kernel has the first two kinds. */
    public List<Variable> variables() {
        return variables;
    }

    /** The first is the entry, which has no predecessor. */
    public List<Block> blocks() {
        return blocks;
    }

    public Block entry() {
        return blocks.getFirst();
    }

    public Block newBlock() {
        Block block = new Block(blockLimit++);
        blocks.add(block);
        return block;
    }

    /** Makes a slot for {@link Op#GET} and {@link Op#SET}, and returns its number. */
    public int newSlot(Type type) {
        slots.add(type);
        return slots.size() - 1;
    }

    /** The type of each slot. */
    public List<Type> slots() {
        return slots;
    }

    /** Equal constants are one object. */
    public Instr constant(Type type, long bits) {
        long value = type.canonical(bits);
        Map<Long, Instr> known = constants.get(type);
        if (known == null) {
            known = new HashMap<>();
            constants.put(type, known);
        }
        Instr constant = known.get(value);
        if (constant == null) {
            constant = create(Op.CONST, type, value, null, Location.UNKNOWN);
            known.put(value, constant);
        }
        return constant;
    }

    /** Makes an instruction that is in no block yet. */
    public Instr create(Op op, Type type, long immediate, @Nullable Detail detail, Location location, Instr... args) {
        return new Instr(instrLimit++, op, type, immediate, detail, location, args);
    }

    public int instrLimit() {
        return instrLimit;
    }

    public int blockLimit() {
        return blockLimit;
    }

    /** The number of instructions in its blocks. */
    public int size() {
        int size = 0;
        for (Block block : blocks) {
            size += block.phis().size() + block.body().size();
        }
        return size;
    }

    /** Drops the instructions that were replaced. */
    public void sweep() {
        for (Block block : blocks) {
            block.phis().removeIf(Instr::isReplaced);
            block.body().removeIf(Instr::isReplaced);
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
