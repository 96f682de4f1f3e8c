package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.hsail.helper.Meeting;
import dev.heterodyne.hsail.helper.Wavefronts;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Linkable;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.hsail.real.Rounding;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A work-item's state in one routine, as the semantics of instructions see it. */
final class Machine extends Ir {
    final Lifter lifter;
    final Routine routine;
    final Cells cells;

    Machine(Lifter lifter, Routine routine, Function function) {
        super(new Builder(function, function.newBlock()));
        this.lifter = lifter;
        this.routine = routine;
        cells = new Cells(ir);
    }

    /** An arithmetic operation, or a simpler one with the same value. */
    Instr compute(Op op, Type result, Instr... args) {
        Instr folded = Idioms.fold(ir, op, args);
        return folded != null ? folded : ir.emit(op, result, 0, null, args);
    }

    /** The bits of a register, a constant or a cell, as a type of their width. */
    Instr read(Operand source, Type type) {
        if (source instanceof Operand.Constant constant) {
            return ir.constant(type, constant.bits());
        }
        return source == Operand.WaveSize.INSTANCE
                ? ir.constant(type, type == Type.I1 ? 1 : Wavefronts.SIZE)
                : cells.read(source, 0, type);
    }

    /** An operand of the instruction's own type. */
    Instr source(Instruction instruction, int index) {
        return read(instruction.operand(index), instruction.type().carrier());
    }

    /** An operand of its source type. */
    Instr typedSource(Instruction instruction, int index) {
        return read(instruction.operand(index), instruction.sourceType().carrier());
    }

    Instr count(Instruction instruction, int index) {
        return read(instruction.operand(index), Type.I32);
    }

    /** Whether the operand is known to hold a float. It guides instructions that only move bits. */
    boolean holdsFloat(Operand source) {
        return source instanceof Operand.Constant constant
                ? constant.type().carrier().isFloat()
                : source != Operand.WaveSize.INSTANCE && cells.holdsFloat(source);
    }

    void write(Operand destination, Instr value) {
        cells.write(destination, 0, value);
    }

    void result(Instruction instruction, Instr value) {
        write(instruction.operand(0), value);
    }

    /** One value, or for 128 bits the low half and the high half. */
    Instr[] words(Operand source, DataType type) {
        if (type.bytes() <= Long.BYTES) {
            return new Instr[] {read(source, type.carrier())};
        }
        Instr[] halves = new Instr[2];
        for (int i = 0; i < halves.length; i++) {
            halves[i] = source instanceof Operand.Bytes constant
                    ? ir.i64(Operand.Constant.at(constant.bytes(), i * Long.BYTES, DataType.U64)
                            .bits())
                    : cells.read(source, i, Type.I64);
        }
        return halves;
    }

    void writeWords(Operand destination, Instr... words) {
        for (int i = 0; i < words.length; i++) {
            cells.write(destination, i, words[i]);
        }
    }

    /** The parts of a value from the least significant, each extended to its carrier. */
    Instr[] split(Operand source, DataType whole, DataType part) {
        Instr[] words = words(source, whole);
        Instr[] parts = new Instr[whole.bytes() / part.bytes()];
        for (int i = 0; i < parts.length; i++) {
            int bit = i * part.bits();
            parts[i] = extend(as(part.carrier(), op(Op.SHR_U, words[bit / Long.SIZE], bit % Long.SIZE)), part);
        }
        return parts;
    }

    Instr[] elements(Operand source, DataType packed) {
        return split(source, packed, packed.element());
    }

    /** The reverse. Bits past each part's share are dropped. */
    void join(Operand destination, DataType whole, Instr[] parts) {
        int width = whole.bits() / parts.length;
        Instr[] words = new Instr[Math.ceilDiv(whole.bytes(), Long.BYTES)];
        Arrays.fill(words, ir.constant(whole.carrier(), 0));
        for (int i = 0; i < parts.length; i++) {
            Instr part = width < Integer.SIZE ? op(Op.AND, parts[i], (1 << width) - 1) : bits(parts[i]);
            int word = i * width / Long.SIZE;
            words[word] =
                    op(Op.OR, words[word], op(Op.SHL, resize(part, whole.carrier(), false), i * width % Long.SIZE));
        }
        writeWords(destination, words);
    }

    /** In the IR's space for the segment. Spill and arg variables that are no cells are private. */
    Instr address(Operand operand, Segment segment) {
        var address = (Operand.Address) operand;
        Type type = segment.addressType().carrier();
        Symbol symbol = address.symbol();
        Operand.Register register = address.register();
        Instr sum = symbol == null ? null : addressOf(symbol);
        if (register != null) {
            sum = plus(sum, read(register, type));
        }
        return sum != null && address.offset() == 0 ? sum : plus(sum, ir.constant(type, address.offset()));
    }

    private Instr plus(@Nullable Instr sum, Instr term) {
        return sum == null ? term : op(Op.ADD, sum, term);
    }

    Instr addressOf(Linkable named) {
        Variable variable = lifter.linkage.variable(named);
        if (variable != null) {
            return ir.addressOf(variable);
        }
        var symbol = (Symbol) lifter.linkage.meaning(named);
        return symbol.isDeclaration()
                ? ir.i64(lifter.addresses.external(symbol))
                : read(Operand.Address.of(symbol), Type.I32);
    }

    /** Of an instruction that rounds. */
    Rounding rounding(Instruction instruction) {
        int stated = instruction.get(Field.ROUND);
        return stated <= Field.ROUND.value("default") ? lifter.linkage.roundingOf(routine) : Rounding.ofField(stated);
    }

    void jump(Block target) {
        cells.endBlock(true);
        ir.jump(target);
    }

    /** Waits for other work-items, and shows them a value. */
    void meet(Meeting.Kind kind, Instr value) {
        lifter.meets = true;
        call(new Meeting(kind, 0, ir.location()), item(), value);
    }
}
