package dev.heterodyne.ncube.assembly;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.ncube.isa.Instruction;
import dev.heterodyne.ncube.isa.Operand;

/** One line within a definition. */
public sealed interface Statement {
    /** A name that only the instructions of this definition see. */
    record Label(String name) implements Statement {}

    record Code(Instruction instruction) implements Statement {}

    /** Where the instructions that follow were written. */
    record Line(Location location) implements Statement {}

    /** How far the return address lies above the stack pointer from here on. */
    record Frame(int bytes) implements Statement {}

    @SuppressWarnings("ArrayRecordComponent")
    record Bytes(byte[] bytes) implements Statement {}

    record Zeros(int count) implements Statement {}

    /** A word that holds a constant, which may have a symbol. */
    record Word(Operand constant) implements Statement {}
}
