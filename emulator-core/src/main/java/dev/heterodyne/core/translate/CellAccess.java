package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.jvm.Action;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Code.Integral;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.core.jvm.Scalar;
import dev.heterodyne.core.jvm.Value;
import java.lang.classfile.Opcode;

/** Loads and stores at host addresses that have been checked. */
final class CellAccess {
    private static final Action READ_BYTE = RawMemory.reader("getByte", "B");
    private static final Action READ_SHORT = RawMemory.reader("getShort", "S");
    private static final Action WRITE_BYTE = RawMemory.writer("putByte", "B");
    private static final Action WRITE_SHORT = RawMemory.writer("putShort", "S");

    private CellAccess() {}

    static Value load(Code code, Cell cell, Value address) {
        if (cell.bytes() >= Integer.BYTES) {
            return Context.formOf(cell.type()).load(code, address);
        }
        Value signed = code.compute(
                Scalar.INT, cell.bytes() == 1 ? READ_BYTE : READ_SHORT, RawMemory.ACCESSOR, Value.NULL, address);
        return code.apply(Integral.AND, signed, cell == Cell.U8 ? 0xff : cell == Cell.U16 ? 0xffff : -1);
    }

    static void store(Code code, Cell cell, Value address, Value value) {
        if (cell.bytes() < Integer.BYTES) {
            boolean isByte = cell.bytes() == 1;
            Value narrowed = code.compute(Scalar.INT, Action.of(isByte ? Opcode.I2B : Opcode.I2S), value);
            code.perform(isByte ? WRITE_BYTE : WRITE_SHORT, RawMemory.ACCESSOR, Value.NULL, address, narrowed);
        } else {
            Context.formOf(cell.type()).store(code, address, value);
        }
    }
}
