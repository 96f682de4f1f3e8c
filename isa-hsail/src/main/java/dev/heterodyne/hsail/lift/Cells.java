package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.link.Linkage;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.RegisterKind;
import dev.heterodyne.hsail.model.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A routine's registers and its spill and arg variables, each an IR slot of untyped bits. For an argument that is in memory,
 * the slot holds its address.
 *
 * <p>Within a block a value goes straight from its writer to its readers. That spares most slot operations and bit
 * casts, and lets {@link Idioms} see whole expressions.
 */
final class Cells {
    private static final class Cell {
        final int slot;
        final Type bits;

        /** What it holds in the current block, as an integer and as a float, where that is known. */
        @Nullable
        Instr asBits;

        @Nullable
        Instr asFloat;

        boolean written;

        Cell(int slot, Type bits) {
            this.slot = slot;
            this.bits = bits;
        }
    }

    private final Builder ir;
    private final List<@Nullable Cell> registers = new ArrayList<>();
    private final Map<Symbol, Cell> variables = new HashMap<>();
    private final List<Cell> touched = new ArrayList<>();

    Cells(Builder ir) {
        this.ir = ir;
    }

    /** Only a q register has a second half. */
    Instr read(Operand operand, int half, Type type) {
        return read(cell(operand, half), type);
    }

    boolean holdsFloat(Operand operand) {
        return cell(operand, 0).asFloat != null;
    }

    void write(Operand operand, int half, Instr value) {
        Cell cell = cell(operand, half);
        touch(cell);
        cell.asBits = value.type().isFloat() ? null : value;
        cell.asFloat = value.type().isFloat() ? value : null;
        cell.written = true;
    }

    /** Call it before a block ends. The last values go to their slots, unless no code can follow to read them. */
    void endBlock(boolean hasSuccessor) {
        for (Cell cell : touched) {
            if (cell.written && hasSuccessor) {
                ir.set(cell.slot, read(cell, cell.bits));
            }
            cell.asBits = null;
            cell.asFloat = null;
            cell.written = false;
        }
        touched.clear();
    }

    private Instr read(Cell cell, Type type) {
        Instr known = type.isFloat() ? cell.asFloat : cell.asBits;
        if (known != null) {
            return known;
        }
        Instr other = type.isFloat() ? cell.asBits : cell.asFloat;
        if (other == null) {
            touch(cell);
            other = ir.get(cell.slot);
            cell.asBits = other;
        }
        Instr value = cast(other, type);
        if (type.isFloat()) {
            cell.asFloat = value;
        } else {
            cell.asBits = value;
        }
        return value;
    }

    private Instr cast(Instr value, Type type) {
        if (value.type() == type) {
            return value;
        } else if (value.isConstant()) {
            return ir.constant(type, value.immediate());
        }
        return value.op() == Op.BITCAST ? value.arg(0) : ir.convert(Op.BITCAST, type, value);
    }

    private void touch(Cell cell) {
        if (cell.asBits == null && cell.asFloat == null) {
            touched.add(cell);
        }
    }

    private Cell cell(Operand operand, int half) {
        if (operand instanceof Operand.Register register) {
            int index = register.number() * (RegisterKind.COUNT + 1)
                    + register.kind().number()
                    + half;
            while (registers.size() <= index) {
                registers.add(null);
            }
            Cell cell = registers.get(index);
            if (cell == null) {
                cell = newCell(register.kind());
                registers.set(index, cell);
            }
            return cell;
        }
        Symbol symbol = Objects.requireNonNull(((Operand.Address) operand).symbol());
        Cell cell = variables.get(symbol);
        if (cell == null) {
            cell = newCell(Linkage.isCell(symbol) ? RegisterKind.holding(symbol.type()) : RegisterKind.SINGLE);
            variables.put(symbol, cell);
        }
        return cell;
    }

    private Cell newCell(RegisterKind kind) {
        return new Cell(ir.function().newSlot(kind.bits()), kind.bits());
    }
}
