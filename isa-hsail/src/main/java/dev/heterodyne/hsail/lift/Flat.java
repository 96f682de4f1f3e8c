package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Flat addresses. A global address is itself; a group or private one has a tag in its upper half, where no host address
 * reaches. Only {@code stof} makes tags, so in a kernel that has none a flat access is a global one.
 */
final class Flat {
    /** Offset zero is a real place in the group and private segments. */
    private static final int NULL_OFFSET = -1;

    private Flat() {}

    private static long tag(Space space) {
        return space == Space.GROUP ? 0x6000_0000 : 0x7000_0000;
    }

    static Instr value(Machine m, Instruction instruction) {
        if (instruction.opcode() == Opcode.NULLPTR) {
            return instruction.type() == DataType.U64 ? m.ir.i64(0) : m.ir.i32(NULL_OFFSET);
        }
        Space space = instruction.segment().space();
        Instr source = m.typedSource(instruction, 1);
        boolean toFlat = instruction.opcode() == Opcode.STOF;
        Instr isNull =
                instruction.has(Field.NO_NULL) ? m.ir.bool(false) : m.op(Op.EQ, source, toFlat ? NULL_OFFSET : 0);
        if (instruction.opcode() == Opcode.SEGMENTP) {
            return m.op(Op.OR, isNull, pointsInto(m, space, source));
        }
        return toFlat
                ? m.select(isNull, m.ir.i64(0), m.op(Op.ADD, m.wide(source), tag(space) << Integer.SIZE))
                : m.select(isNull, m.ir.i32(NULL_OFFSET), m.as(Type.I32, source));
    }

    private static Instr pointsInto(Machine m, Space space, Instr flat) {
        if (space == Space.GLOBAL) {
            return m.ir.not(m.op(Op.OR, pointsInto(m, Space.GROUP, flat), pointsInto(m, Space.PRIVATE, flat)));
        }
        return m.op(Op.EQ, m.op(Op.SHR_U, flat, Integer.SIZE), tag(space));
    }

    /** Makes an access in whichever of some spaces, or else the global one, the address points into. */
    static Instr access(Machine m, Instr flat, List<Space> tagged, BiFunction<Space, Instr, Instr> access) {
        if (!m.lifter.footprint.uses(Opcode.STOF)) {
            return access.apply(Space.GLOBAL, flat);
        }
        Block join = m.newBlock();
        Map<Block, Instr> results = new LinkedHashMap<>();
        for (Space space : tagged) {
            Block arm = m.newBlock();
            Block otherwise = m.newBlock();
            m.ir.branch(pointsInto(m, space, flat), arm, otherwise);
            m.ir.moveTo(arm);
            Instr result = access.apply(space, m.as(Type.I32, flat));
            results.put(m.ir.block(), result);
            m.ir.jump(join);
            m.ir.moveTo(otherwise);
        }
        Instr global = access.apply(Space.GLOBAL, flat);
        results.put(m.ir.block(), global);
        m.ir.jump(join);
        m.ir.moveTo(join);
        if (global.type() == Type.VOID) {
            return global;
        }
        Instr phi = m.ir.phi(global.type());
        results.forEach(phi::addIncoming);
        return phi;
    }
}
