package dev.heterodyne.hsail.codegen;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering.Order;
import dev.heterodyne.core.ir.Ordering.Scope;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Orderings;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.SideFact;
import dev.heterodyne.hsail.model.Symbol;

/** Generates the instructions that touch or order memory. An ordering that HSAIL lacks becomes the next stronger. */
final class Accesses {
    private final Code code;
    private final HsailRegisters registers;
    private final Definitions definitions;

    Accesses(Code code, HsailRegisters registers, Definitions definitions) {
        this.code = code;
        this.registers = registers;
        this.definitions = definitions;
    }

    /** HSAIL cannot write the readonly and kernarg segments, but their addresses are global ones here. */
    static Segment segmentOf(Instr access) {
        Space space = access.space();
        boolean hostAddress = space == Space.READONLY || space == Space.KERNARG;
        return hostAddress && access.op() != Op.LOAD ? Segment.GLOBAL : Segment.of(space);
    }

    void addressOf(Instr instr) {
        Symbol symbol = definitions.symbol(instr.variable());
        Segment segment = symbol.segment();
        code.define(instr, Selection.access(Opcode.LDA, segment, segment.addressType()), Operand.Address.of(symbol));
    }

    void load(Instr instr) {
        code.define(instr, transfer(Opcode.LD, instr), address(instr));
    }

    void store(Instr instr) {
        code.emit(transfer(Opcode.ST, instr), code.use(instr.arg(1)), address(instr));
    }

    /** The field holds one more than the alignment's logarithm. */
    private static Instruction transfer(Opcode opcode, Instr instr) {
        int align = Math.min(Integer.numberOfTrailingZeros(instr.access().alignment()) + 1, Field.ALIGN.limit() - 1);
        return Selection.access(opcode, segmentOf(instr), typeOf(instr.cell())).set(Field.ALIGN, align);
    }

    void atomic(Instr instr) throws CompileException {
        Atomic atomic = instr.atomic();
        Instruction instruction = Selection.atomic(atomic.kind(), segmentOf(instr), instr.type());
        if (instruction == null) {
            throw new CompileException(instr.location() + ": error: HSAIL has no atomic operations on private memory");
        }
        Order order = atomic.ordering().order();
        Scope scope = atomic.ordering().scope();
        if (atomic.kind() == Atomic.Kind.LOAD && order != Order.RELAXED) {
            order = Order.ACQUIRE;
        }
        // Nothing outside the work-group can see its group segment.
        if (atomic.space() == Space.GROUP && (scope == Scope.AGENT || scope == Scope.SYSTEM)) {
            scope = Scope.WORK_GROUP;
        }
        Operand[] sources = new Operand[instr.argCount()];
        sources[0] = address(instr);
        for (int i = 1; i < sources.length; i++) {
            sources[i] = code.use(instr.arg(i));
        }
        code.define(instr, ordered(instruction, order, scope), sources);
    }

    /** A relaxed fence orders nothing. */
    void fence(Order order, Scope scope) {
        if (order != Order.RELAXED) {
            Instruction fence = ordered(Selection.opcode(Opcode.MEMFENCE, Type.VOID, Type.VOID), order, scope);
            code.emit(fence.set(Field.GROUP_SCOPE, fence.get(Field.SCOPE)));
        }
    }

    /** HSAIL's barrier orders no memory by itself. */
    void barrier(long flags) {
        if (flags != 0) {
            fence(Order.RELEASE, Scope.WORK_GROUP);
        }
        code.add(SideFact.BARRIER.pragma(Definitions.number(flags)));
        code.emit(Opcode.BARRIER);
        if (flags != 0) {
            fence(Order.ACQUIRE, Scope.WORK_GROUP);
        }
    }

    private static Instruction ordered(Instruction instruction, Order order, Scope scope) {
        return instruction
                .set(Field.ORDER, Orderings.number(order))
                .set(Field.SCOPE, Orderings.number(scope == Scope.WORK_ITEM ? Scope.WAVEFRONT : scope));
    }

    private Operand address(Instr access) {
        Instr address = access.arg(0);
        long mask = address.type() == Type.I32 ? 0xffff_ffffL : -1;
        if (!registers.isInline(address)) {
            return new Operand.Address(null, code.register(address), 0);
        } else if (address.isConstant()) {
            return new Operand.Address(null, null, address.immediate() & mask);
        } else if (address.op() == Op.ADDRESS_OF) {
            return Operand.Address.of(definitions.symbol(address.variable()));
        }
        return new Operand.Address(
                null, code.register(address.arg(0)), address.arg(1).immediate() & mask);
    }

    private static DataType typeOf(Cell cell) {
        return switch (cell) {
            case S8 -> DataType.S8;
            case U8 -> DataType.U8;
            case S16 -> DataType.S16;
            case U16 -> DataType.U16;
            case I32, I64, F32, F64 -> DataType.carrying(cell.type());
        };
    }
}
