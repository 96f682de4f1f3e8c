package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.link.Linkage;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.RegisterKind;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.Symbol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ld} and {@code st}. A vector, or a value of 128 bits, is moved a word at a time. */
final class Transfers {
    private static final List<Space> TAGGED = List.of(Space.GROUP, Space.PRIVATE);

    private Transfers() {}

    static void lift(Machine m, Instruction instruction) {
        DataType type = instruction.type();
        boolean loads = instruction.opcode() == Opcode.LD;
        Operand data = instruction.operand(0);
        var place = (Operand.Address) instruction.operand(1);
        Symbol symbol = place.symbol();
        Symbol cell = symbol != null && Linkage.isCell(symbol) ? symbol : null;
        if (cell != null
                && cell.bytes() == type.bytes()
                && type.bytes() >= Integer.BYTES
                && place.register() == null
                && place.offset() == 0
                && instruction.vectorLength() == 1) {
            Moves.move(m, loads ? data : place, loads ? place : data, type);
            return;
        }
        Instr address = m.address(
                cell == null ? place : new Operand.Address(null, place.register(), place.offset()),
                instruction.segment());
        DataType word = type == DataType.B128 ? DataType.U64 : type;
        int offset = 0;
        for (Operand part : data.parts()) {
            Instr[] words = loads ? new Instr[type.bytes() / word.bytes()] : m.words(part, type);
            for (int i = 0; i < words.length; i++, offset += word.bytes()) {
                Instr at = offset == 0 ? address : m.op(Op.ADD, address, offset);
                Instr stored = loads ? null : words[i];
                words[i] = cell != null
                        ? inCell(m, cell, word, at, stored)
                        : inMemory(m, instruction, word, offset == 0, at, stored);
            }
            if (loads) {
                m.writeWords(part, words);
            }
        }
    }

    private static Instr inMemory(
            Machine m, Instruction instruction, DataType word, boolean first, Instr address, @Nullable Instr stored) {
        boolean extendsSign = stored == null && word.isSigned();
        Cell cell = switch (word.bytes()) {
            case 1 -> extendsSign ? Cell.S8 : Cell.U8;
            case 2 -> extendsSign ? Cell.S16 : Cell.U16;
            default -> Cell.of(word.carrier());
        };
        int alignment = first ? 1 << (instruction.get(Field.ALIGN) - 1) : 1;
        Segment segment = instruction.segment();
        if (segment == Segment.FLAT) {
            return Flat.access(
                    m, address, TAGGED, (space, at) -> access(m, new Access(space, cell, alignment), at, stored));
        }
        return access(
                m,
                new Access(segment.isAddressable() ? segment.space() : Space.PRIVATE, cell, alignment),
                address,
                stored);
    }

    private static Instr access(Machine m, Access access, Instr address, @Nullable Instr stored) {
        return stored == null
                ? m.ir.emit(Op.LOAD, access.cell().type(), 0, access, address)
                : m.ir.emit(Op.STORE, Type.VOID, 0, access, address, stored);
    }

    /** Reaches some bytes of a spill or arg variable that is kept as a register is. */
    private static Instr inCell(Machine m, Symbol symbol, DataType word, Instr offset, @Nullable Instr stored) {
        Operand cell = Operand.Address.of(symbol);
        Type held = RegisterKind.holding(symbol.type()).bits();
        Instr whole = m.wide(m.read(cell, held));
        Instr shift = m.op(Op.SHL, offset, 3);
        if (stored == null) {
            return m.extend(m.as(word.carrier(), m.op(Op.SHR_U, whole, shift)), word);
        }
        Instr mask = m.op(Op.SHL, m.ir.i64(-1L >>> -word.bits()), shift);
        m.write(cell, m.as(held, Bits.merge(m, mask, m.op(Op.SHL, m.wide(stored), shift), whole)));
        return stored;
    }
}
