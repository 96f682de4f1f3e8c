package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.hsail.model.Symbol;
import java.util.List;

/** A work-item's private memory for alloca and for the frames of recursive functions. It grows upward. */
final class Stack {
    private final Variable memory;
    private final Variable top = new Variable("stack_top", Space.PRIVATE, Integer.BYTES, Integer.BYTES);

    Stack(int bytes) {
        memory = new Variable("stack", Space.PRIVATE, bytes, Symbol.MAX_ALIGNMENT);
    }

    void addTo(Function kernel) {
        kernel.variables().addAll(List.of(top, memory));
    }

    /** How many bytes are in use. */
    Instr top(Ir out) {
        return out.ir.load(Space.PRIVATE, Cell.I32, out.ir.addressOf(top));
    }

    void setTop(Ir out, Instr offset) {
        out.ir.store(Space.PRIVATE, Cell.I32, out.ir.addressOf(top), offset);
    }

    Instr address(Ir out, Instr offset) {
        return out.op(Op.ADD, out.ir.addressOf(memory), offset);
    }

    /** Takes some bytes, and gives their offset. */
    Instr push(Ir out, Instr bytes, int alignment) {
        Instr start = out.op(Op.AND, out.op(Op.ADD, top(out), alignment - 1), -alignment);
        Instr end = out.op(Op.ADD, out.wide(start), out.wide(bytes));
        out.require(
                out.op(Op.LE_U, end, memory.size()),
                "overflowed its stack of " + memory.size()
                        + " bytes, to which a packet's private segment size can add,");
        setTop(out, out.as(Type.I32, end));
        return start;
    }
}
