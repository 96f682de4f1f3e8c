package dev.heterodyne.hsail.table;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Segment;

/** A work-item's state, as {@link Semantics} see it. */
public interface Machine {
    Builder ir();

    /** An arithmetic operation, or a simpler one with the same value. */
    Instr compute(Op op, Type result, Instr... args);

    /** The bits of a register, a constant, or a spill or arg variable, as a type of their width. */
    Instr read(Operand source, Type type);

    /** Whether the operand is known to hold a float. It guides instructions that only move bits. */
    boolean holdsFloat(Operand source);

    void write(Operand destination, Instr value);

    Instr address(Operand address, Segment segment);

    Function function(Operand callee);

    void jump(Operand label);

    /** Goes on with the next instruction if the condition is false. */
    void branch(Instr condition, Operand label);

    void barrier();

    void leave();

    void trap();
}
