package dev.heterodyne.hsail.table;

import dev.heterodyne.hsail.model.Instruction;

/** What the instructions of a row do, as a lift to IR. */
public interface Semantics {
    /** The instruction's operands fit the row's roles. */
    void lift(Machine machine, Row row, Instruction instruction);
}
