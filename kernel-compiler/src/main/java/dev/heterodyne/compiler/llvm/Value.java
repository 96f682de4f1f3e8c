package dev.heterodyne.compiler.llvm;

import java.util.List;

/** An operand. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Value {
    LlvmType type();

    /** A parameter or a result, numbered within its function. */
    record Local(LlvmType type, int slot) implements Value {}

    /** The address of a variable or a function. */
    record Global(LlvmType type, String name) implements Value {}

    /** The bits of an integer or a float, 64 to a limb with the lowest first, sign-extended. */
    record Literal(LlvmType type, long[] limbs) implements Value {}

    /** All zero bits. It also stands for {@code undef} and {@code poison}, which may be anything. */
    record Zero(LlvmType type) implements Value {}

    /** A constant vector, array or structure. */
    record Composite(LlvmType type, List<Value> members) implements Value {}

    /** A constant array of bytes. */
    record Text(LlvmType type, byte[] bytes) implements Value {}

    /** An operation on constants, as a rule on an address. */
    record Expression(LlvmType type, Instruction operation) implements Value {}
}
