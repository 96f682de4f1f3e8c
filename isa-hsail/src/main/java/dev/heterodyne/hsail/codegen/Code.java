package dev.heterodyne.hsail.codegen;

import dev.heterodyne.compiler.regalloc.Allocation;
import dev.heterodyne.compiler.regalloc.Home;
import dev.heterodyne.compiler.regalloc.Move;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.RegisterKind;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.hsail.table.InstructionTable;
import dev.heterodyne.hsail.table.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Appends statements to a routine, and turns IR values into operands, by way of the spill segment where need be. */
final class Code {
    private final List<Statement> body;
    private final Allocation allocation;
    private final List<Symbol> spills = new ArrayList<>();
    private final int[] scratchTaken = new int[RegisterKind.COUNT];

    /** Defines the spill variables, so the body must hold no instruction yet. */
    Code(List<Statement> body, Allocation allocation, Names names) {
        this.body = body;
        this.allocation = allocation;
        for (Home home : allocation.spills()) {
            DataType type = home.bank() == RegisterKind.DOUBLE.number() ? DataType.U64 : DataType.U32;
            spills.add(Symbol.scalar("%" + names.unique("__spill" + home.number()), Segment.SPILL, type));
        }
        body.addAll(spills);
    }

    void add(Statement statement) {
        body.add(statement);
    }

    /** Adds an instruction, giving each constant the type that its role demands. */
    void emit(Instruction instruction, Operand... operands) {
        List<Role> roles = null;
        for (int i = 0; i < operands.length; i++) {
            if (operands[i] instanceof Operand.Constant constant) {
                roles = roles == null ? InstructionTable.rowOf(instruction).roles() : roles;
                operands[i] =
                        new Operand.Constant(roles.get(i).typeIn(instruction).stored(), constant.bits());
            }
        }
        instruction.setOperands(List.of(operands));
        body.add(instruction);
    }

    /** An instruction that has no type. */
    void emit(Opcode opcode, Operand... operands) {
        emit(Selection.opcode(opcode, Type.VOID, Type.VOID), operands);
    }

    void emitInto(Operand.Register result, Instruction instruction, Operand... sources) {
        Operand[] operands = new Operand[sources.length + 1];
        operands[0] = result;
        System.arraycopy(sources, 0, operands, 1, sources.length);
        emit(instruction, operands);
    }

    /** A constant whose type {@link #emit} will fill in. */
    static Operand constant(long bits) {
        return new Operand.Constant(DataType.U64, bits);
    }

    /** A register that is free until {@link #releaseScratch}. */
    Operand.Register scratch(Type type) {
        return scratch(RegisterKind.holding(type));
    }

    private Operand.Register scratch(RegisterKind kind) {
        int index = Objects.checkIndex(scratchTaken[kind.number()]++, HsailRegisters.SCRATCH);
        return new Operand.Register(kind, allocation.registersUsed(kind.number()) + index);
    }

    void releaseScratch() {
        Arrays.fill(scratchTaken, 0);
    }

    Operand use(Instr value) {
        return value.isConstant() ? constant(value.immediate()) : register(value);
    }

    Operand.Register register(Instr value) {
        Home home = allocation.home(value);
        Operand.Register register = registerFor(home);
        if (home.isSpilled()) {
            reload(register, home);
        }
        return register;
    }

    /** Adds an instruction whose result is an IR value. */
    void define(Instr value, Instruction instruction, Operand... sources) {
        Home home = allocation.home(value);
        Operand.Register result = registerFor(home);
        emitInto(result, instruction, sources);
        if (home.isSpilled()) {
            spill(result, home);
        }
    }

    /** Makes the copies that stand in for phis. */
    void copy(List<Move> moves) {
        for (Move move : moves) {
            releaseScratch();
            Operand.Register temporary = scratch(move.value().type());
            Home from = move.from();
            Home to = move.to();
            Operand.Register destination = to == null ? temporary : registerFor(to);
            if (from != null && from.isSpilled()) {
                reload(destination, from);
            } else {
                Operand source =
                        move.value().isConstant() ? use(move.value()) : from == null ? temporary : registerFor(from);
                emit(Selection.opcode(Opcode.MOV, move.value().type(), Type.VOID), destination, source);
            }
            if (to != null && to.isSpilled()) {
                spill(destination, to);
            }
        }
    }

    private Operand.Register registerFor(Home home) {
        RegisterKind kind = RegisterKind.numbered(home.bank());
        return home.isSpilled() ? scratch(kind) : new Operand.Register(kind, home.number());
    }

    /** Memory has no b1, so a control register goes by way of a single. */
    private void reload(Operand.Register register, Home home) {
        Symbol slot = spills.get(home.number());
        boolean control = register.kind() == RegisterKind.CONTROL;
        Operand word = control ? scratch(Type.I32) : register;
        emit(Selection.access(Opcode.LD, Segment.SPILL, slot.type()), word, Operand.Address.of(slot));
        if (control) {
            emit(Selection.opcode(Opcode.CVT, Type.I1, Type.I32), register, word);
        }
    }

    private void spill(Operand.Register register, Home home) {
        Symbol slot = spills.get(home.number());
        Operand word = register;
        if (register.kind() == RegisterKind.CONTROL) {
            word = scratch(Type.I32);
            emit(Selection.opcode(Opcode.CVT, Type.I32, Type.I1), word, register);
        }
        emit(Selection.access(Opcode.ST, Segment.SPILL, slot.type()), word, Operand.Address.of(slot));
    }
}
