package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.helper.Query;
import dev.heterodyne.hsail.helper.Wavefronts;
import dev.heterodyne.hsail.link.Linkage;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Operand;

/** The instructions that ask where and when a work-item is running. */
final class Queries {
    private Queries() {}

    /** An unsigned integer of either width. */
    static Instr value(Machine m, Instruction instruction) {
        int dimension =
                instruction.operands().size() > 1 ? (int) ((Operand.Constant) instruction.operand(1)).bits() : 0;
        Linkage program = m.lifter.linkage;
        return switch (instruction.opcode()) {
            case WORKITEMABSID -> m.ir.query(Op.GLOBAL_ID, dimension);
            case WORKITEMID -> m.ir.query(Op.LOCAL_ID, dimension);
            case WORKGROUPID -> m.ir.query(Op.GROUP_ID, dimension);
            case WORKGROUPSIZE -> m.ir.query(Op.GROUP_SIZE, dimension);
            case CURRENTWORKGROUPSIZE -> m.ir.query(Op.CURRENT_GROUP_SIZE, dimension);
            case GRIDGROUPS -> m.ir.query(Op.GROUP_COUNT, dimension);
            case GRIDSIZE -> m.ir.query(Op.GRID_SIZE, dimension);
            case DIM -> m.ir.query(Op.DIMENSIONS, 0);
            case WORKITEMFLATABSID ->
                m.flatten(Op.GLOBAL_ID, Op.GRID_SIZE, instruction.type().carrier());
            case WORKITEMFLATID -> m.flatten(Op.LOCAL_ID, Op.GROUP_SIZE, Type.I32);
            case CURRENTWORKITEMFLATID -> m.item();
            case LANEID -> m.op(Op.AND, m.item(), Wavefronts.SIZE - 1);
            case WAVEID -> Lanes.wavefront(m);
            case MAXWAVEID -> m.ir.i32((program.greatestGroupSize() - 1) / Wavefronts.SIZE);
            case CUID -> m.op(Op.REM_U, m.flatten(Op.GROUP_ID, Op.GROUP_COUNT, Type.I32), program.computeUnits());
            case MAXCUID -> m.ir.i32(program.computeUnits() - 1);
            case GROUPBASEPTR -> m.ir.i32(0);
            default -> m.call(new Query(instruction.opcode()));
        };
    }
}
