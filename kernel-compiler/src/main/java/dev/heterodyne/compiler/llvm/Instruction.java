package dev.heterodyne.compiler.llvm;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An instruction, or the operation of a constant expression. Only the readers write to it. */
public final class Instruction {
    /** In place of a slot or a metadata number. */
    public static final int NONE = -1;

    final Opcode opcode;
    final List<Value> operands = new ArrayList<>(3);
    LlvmType type = LlvmType.VOID;
    LlvmType subject = LlvmType.VOID;
    List<Integer> numbers = List.of();
    String detail = "";

    @Nullable
    Value callee;

    Map<Integer, LlvmType> byValue = Map.of();
    int slot = NONE;
    int location = NONE;
    int alignment = 1;
    boolean disjoint;
    boolean noSignedWrap;
    boolean contractible;
    boolean atomic;

    Instruction(Opcode opcode) {
        this.opcode = opcode;
    }

    public Opcode opcode() {
        return opcode;
    }

    /** In the order of the text. A call's are its arguments; a switch's are its value and then its cases. */
    public List<Value> operands() {
        return operands;
    }

    public Value operand(int index) {
        return operands.get(index);
    }

    /** The type of the result. */
    public LlvmType type() {
        return type;
    }

    /** What an {@code alloca} makes room for, or a {@code getelementptr} steps over. */
    public LlvmType subject() {
        return subject;
    }

    /** The blocks of a terminator or a phi, or the indices of {@code extractvalue} and {@code insertvalue}. */
    public List<Integer> numbers() {
        return numbers;
    }

    /** A comparison's predicate, the operation of an {@code atomicrmw}, or the name of a callee or an alloca. */
    public String detail() {
        return detail;
    }

    /** What a call calls, or null for inline assembly. */
    public @Nullable Value callee() {
        return callee;
    }

    /** In plain C, the structure that an argument points to if that is passed by value. */
    public @Nullable LlvmType byValue(int argument) {
        return byValue.get(argument);
    }

    /** The {@link Value.Local#slot} of the result, or {@link #NONE}. */
    public int slot() {
        return slot;
    }

    /** The number for {@link Metadata#location}. */
    public int location() {
        return location;
    }

    /** The alignment of an {@code alloca}, a load or a store. */
    public int alignment() {
        return alignment;
    }

    /** Whether this is an {@code or} of values with no bit in common. */
    public boolean isDisjoint() {
        return disjoint;
    }

    public boolean hasNoSignedWrap() {
        return noSignedWrap;
    }

    /** Whether it may be fused with another floating-point operation. */
    public boolean isContractible() {
        return contractible;
    }

    public boolean isAtomic() {
        return atomic;
    }
}
