package dev.heterodyne.ncube.codegen;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.narrow.SplitWideIntegers;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.pass.HoistInvariants;
import dev.heterodyne.core.pass.Optimizer;
import dev.heterodyne.ncube.assembly.Binding;
import dev.heterodyne.ncube.assembly.Definition;
import dev.heterodyne.ncube.assembly.Statement;
import dev.heterodyne.ncube.isa.Instruction;
import dev.heterodyne.ncube.isa.Opcode;
import dev.heterodyne.ncube.isa.Operand;
import dev.heterodyne.ncube.isa.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Compiles functions and variables whose addresses have 32 bits, or are cut to that. */
public final class CodeGenerator {
    private CodeGenerator() {}

    /** Changes the function on the way. Its variables stay in memory, as a {@code volatile} one has to. */
    public static Definition function(Function function, Binding binding) throws CompileException {
        List<Variable> locals = List.copyOf(function.variables());
        function.variables().clear();
        Location start = function.entry().terminator().location();
        prepare(function, Set.copyOf(locals));
        Selector.Selection code = Selector.select(function, locals);
        Frame frame = new Frame(function.name(), code, Allocator.allocate(code.steps(), code.virtuals()));
        List<Step> steps = Jumps.tidy(Rewriter.rewrite(code.steps(), frame));
        return new Definition(function.name(), binding, true, 1, statementsOf(steps, frame, start));
    }

    private static void prepare(Function function, Set<Variable> locals) {
        new LongOperations(function).run();
        if (hasWideValues(function)) {
            SplitWideIntegers.run(function);
        }
        new MissingOperations(function).run();
        Optimizer.run(function);
        if (LoopAddresses.run(function, locals)) {
            Optimizer.run(function);
            HoistInvariants.run(function);
        }
    }

    private static boolean hasWideValues(Function function) {
        for (Block block : function.blocks()) {
            for (Instr instr : block.body()) {
                if (instr.type() == Type.I64
                        || (instr.argCount() > 0 && instr.arg(0).type() == Type.I64)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static List<Statement> statementsOf(List<Step> steps, Frame frame, Location start) {
        List<Statement> out = new ArrayList<>();
        Location line = start;
        if (line.isKnown()) {
            out.add(new Statement.Line(line));
        }
        frame.enter(out);
        for (Step step : steps) {
            switch (step) {
                case Step.Label(int number) -> out.add(new Statement.Label(labelName(number)));
                case Step.Jump(int label) -> out.add(branch(Operation.JMP, label));
                case Step.Branch branch -> out.add(branch(branch.condition(), branch.label()));
                case Step.Return _ -> frame.leave(out);
                case Step.Perform perform -> {
                    if (perform.location().isKnown() && !perform.location().equals(line)) {
                        line = perform.location();
                        out.add(new Statement.Line(line));
                    }
                    List<Operand> operands = new ArrayList<>(2);
                    for (Argument argument : perform.arguments()) {
                        operands.add(((Argument.Fixed) argument).operand());
                    }
                    out.add(new Statement.Code(new Instruction(perform.opcode(), operands)));
                }
            }
        }
        return out;
    }

    private static String labelName(int number) {
        return ".L" + number;
    }

    private static Statement branch(Operation operation, int label) {
        return new Statement.Code(new Instruction(Opcode.of(operation), Operand.at(labelName(label))));
    }

    /** A variable, with the relocations in it in ascending order. Each is given four bytes. */
    public static Definition variable(Variable variable, Binding binding, List<Program.Relocation> relocations) {
        List<Statement> body = new ArrayList<>();
        int done = 0;
        for (Program.Relocation relocation : relocations) {
            addBytes(variable, done, (int) relocation.offset(), body);
            body.add(new Statement.Word(new Operand(
                    Operand.Mode.CONSTANT,
                    0,
                    (int) relocation.addend(),
                    relocation.target().name())));
            done = (int) relocation.offset() + Integer.BYTES;
        }
        addBytes(variable, done, (int) variable.size(), body);
        return new Definition(variable.name(), binding, false, variable.alignment(), body);
    }

    private static void addBytes(Variable variable, int from, int to, List<Statement> body) {
        byte[] contents = variable.initializer();
        int end = from;
        for (int i = from; contents != null && i < to; i++) {
            end = contents[i] == 0 ? end : i + 1;
        }
        if (contents != null && end > from) {
            body.add(new Statement.Bytes(Arrays.copyOfRange(contents, from, end)));
        }
        if (to > end) {
            body.add(new Statement.Zeros(to - end));
        }
    }
}
