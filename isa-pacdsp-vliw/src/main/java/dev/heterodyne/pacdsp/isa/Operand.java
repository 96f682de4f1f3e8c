package dev.heterodyne.pacdsp.isa;

import dev.heterodyne.core.ir.Variable;

/** What an operation works on. All but registers count as immediates. */
public sealed interface Operand permits Register, Operand.Constant, Operand.Label, Operand.Address {
    /** Any 32 bits. Small values take less room. */
    record Constant(int value) implements Operand {}

    /** A branch's target or, as an immediate, the address of that packet. */
    record Label(String name) implements Operand {}

    /** One half of the 64-bit address of a global or read-only variable, which the loader supplies. */
    record Address(Variable variable, int addend, boolean upperHalf) implements Operand {}
}
