package dev.heterodyne.hsail.codegen;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.regalloc.Allocation;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.hsail.model.Label;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.SideFact;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills in the routine of one function: its variables, then its blocks. */
final class RoutineGenerator {
    private final Function function;
    private final Routine routine;
    private final Definitions definitions;
    private final HsailRegisters registers;
    private final Allocation allocation;
    private final Code code;
    private final Computations computations;
    private final Accesses accesses;
    private final Calls calls;
    private final Label[] labels;
    private Location location = Location.UNKNOWN;

    RoutineGenerator(Function function, Routine routine, Definitions definitions) throws CompileException {
        this.function = function;
        this.routine = routine;
        this.definitions = definitions;
        var names = new Names();
        defineVariables(function, routine, definitions, names);
        registers = new HsailRegisters(function);
        allocation = new Allocation(function, registers);
        code = new Code(routine.body(), allocation, names);
        computations = new Computations(code);
        accesses = new Accesses(code, registers, definitions);
        calls = new Calls(code);
        labels = new Label[function.blockLimit()];
    }

    private static void defineVariables(Function function, Routine routine, Definitions definitions, Names names)
            throws CompileException {
        List<Statement> facts = new ArrayList<>();
        for (Variable variable : function.variables()) {
            Symbol symbol = definitions.define(variable, names, facts);
            if (variable.space() == Space.KERNARG) {
                routine.inputs().add(symbol);
            } else {
                routine.body().add(symbol);
            }
        }
        routine.body().addAll(facts);
        if (function.result() != Type.VOID) {
            routine.outputs().add(Calls.argument(names.unique("result"), function.result()));
        }
        for (Instr param : function.params()) {
            routine.inputs().add(Calls.argument(names.unique("input" + param.immediate()), param.type()));
        }
        if (routine.inputs().size() > 0xffff) {
            throw new CompileException("error: " + function.name() + " has more than 65535 arguments");
        }
    }

    void run() throws CompileException {
        List<Block> order = allocation.order();
        for (int i = 0; i < order.size(); i++) {
            labels[order.get(i).id()] = new Label("@block" + i);
        }
        for (int i = 0; i < function.params().size(); i++) {
            calls.receive(function.params().get(i), routine.inputs().get(i));
        }
        for (int i = 0; i < order.size(); i++) {
            Block block = order.get(i);
            if (i > 0) {
                code.add(labels[block.id()]);
            }
            for (Instr instr : block.body()) {
                if (!registers.isInline(instr)) {
                    markLine(instr);
                    generate(instr, i + 1 < order.size() ? order.get(i + 1) : null);
                    code.releaseScratch();
                }
            }
        }
    }

    /** Arithmetic without a line shares the last one. What can fault must not, or a report would blame that line. */
    private void markLine(Instr instr) {
        Location next = instr.location();
        boolean same = next.line() == location.line() && next.file().equals(location.file());
        if (next.isKnown() && !same) {
            code.add(new Statement.SourceLine(next.file(), next.line(), 1));
            location = next.in(Location.Role.SOURCE);
        } else if (!next.isKnown()
                && location.isKnown()
                && (instr.op().form() == Op.Form.EFFECT || instr.op() == Op.TRAP)) {
            code.add(Statement.SourceLine.NONE);
            location = Location.UNKNOWN;
        }
        if (next.role() != location.role() && !instr.op().isPure()) {
            code.add(SideFact.ROLE.pragma(Definitions.number(SideFact.ROLES.indexOf(next.role()))));
            location = location.in(next.role());
        }
    }

    private void generate(Instr instr, @Nullable Block next) throws CompileException {
        switch (instr.op()) {
            case ADDRESS_OF -> accesses.addressOf(instr);
            case LOAD -> accesses.load(instr);
            case STORE -> accesses.store(instr);
            case ATOMIC -> accesses.atomic(instr);
            case FENCE ->
                accesses.fence(instr.ordering().order(), instr.ordering().scope());
            case BARRIER -> accesses.barrier(instr.immediate());
            case LIFETIME ->
                code.add(SideFact.LIFETIME.pragma(
                        new Operand.Reference(definitions.symbol(instr.arg(0).variable())),
                        Definitions.number(instr.immediate())));
            case CALL -> calls.call(instr, definitions.routine(instr.callee()));
            case JUMP -> follow(instr.block(), instr.blocks().getFirst(), next);
            case BRANCH -> branch(instr, next);
            case RETURN -> leave(instr);
            case TRAP -> {
                code.emit(Selection.opcode(Opcode.DEBUGTRAP, Type.I32, Type.VOID), Code.constant(0));
                code.emit(Opcode.RET);
            }
            default -> computations.generate(instr);
        }
    }

    private void leave(Instr instr) {
        if (instr.argCount() > 0) {
            calls.send(instr.arg(0), routine.outputs().getFirst());
        }
        code.emit(Opcode.RET);
    }

    /** Copies that belong to the taken edge get a label of their own, after those of the other edge. */
    private void branch(Instr instr, @Nullable Block next) {
        Block from = instr.block();
        Block ifTrue = instr.blocks().get(0);
        boolean direct = allocation.moves(from, ifTrue).isEmpty();
        Label taken = direct ? labels[ifTrue.id()] : new Label("@edge" + from.id());
        code.emit(
                Selection.opcode(Opcode.CBR, Type.I1, Type.VOID), code.use(instr.arg(0)), new Operand.Reference(taken));
        follow(from, instr.blocks().get(1), direct ? next : null);
        if (!direct) {
            code.add(taken);
            follow(from, ifTrue, next);
        }
    }

    private void follow(Block from, Block to, @Nullable Block next) {
        code.copy(allocation.moves(from, to));
        if (to != next) {
            code.emit(Opcode.BR, new Operand.Reference(labels[to.id()]));
        }
    }
}
