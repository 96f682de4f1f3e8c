package dev.heterodyne.compiler.builtins;

import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;

/** An address, and the kind of scalar that lies there. */
record Pointer(Emitter code, Space space, Cell cell, Instr address) {
    /** Moves on by an index times a number of scalars. */
    Pointer advance(Instr index, int scalars) {
        Instr bytes = code.with(Op.MUL, code.resize(index, space.addressType()), (long) scalars * cell.bytes());
        return new Pointer(code, space, cell, code.op(Op.ADD, address, bytes));
    }

    Instr load(int index) {
        return code.builder().load(space, cell, at(index));
    }

    /** A float that goes where a half lies is rounded to nearest. */
    void store(int index, Instr value) {
        boolean rounds = cell == Cell.U16 && value.type() == Type.F32;
        code.builder().store(space, cell, at(index), rounds ? code.convert(Op.F_TO_HALF, Type.I32, value) : value);
    }

    private Instr at(int index) {
        return index == 0 ? address : code.with(Op.ADD, address, (long) index * cell.bytes());
    }
}
