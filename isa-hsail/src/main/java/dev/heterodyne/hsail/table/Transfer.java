package dev.heterodyne.hsail.table;

import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Segment;

/** Plain accesses to memory. */
enum Transfer implements Semantics {
    LD,
    ST,
    LDA;

    @Override
    public void lift(Machine machine, Row row, Instruction instruction) {
        Segment segment = instruction.segment();
        Operand data = instruction.operand(0);
        Instr address = machine.address(instruction.operand(1), segment);
        Cell cell = cell(instruction.type());
        switch (this) {
            case LD -> machine.write(data, machine.ir().emit(Op.LOAD, cell.type(), 0, access(instruction), address));
            case ST ->
                machine.ir()
                        .emit(Op.STORE, Type.VOID, 0, access(instruction), address, machine.read(data, cell.type()));
            case LDA -> machine.write(data, address);
        }
    }

    private Access access(Instruction instruction) {
        return new Access(
                instruction.segment().space(), cell(instruction.type()), 1 << (instruction.get(Field.ALIGN) - 1));
    }

    private Cell cell(DataType type) {
        boolean extendsSign = this == LD && type.isSigned();
        return switch (type.bytes()) {
            case 1 -> extendsSign ? Cell.S8 : Cell.U8;
            case 2 -> extendsSign ? Cell.S16 : Cell.U16;
            default -> Cell.of(type.carrier());
        };
    }
}
