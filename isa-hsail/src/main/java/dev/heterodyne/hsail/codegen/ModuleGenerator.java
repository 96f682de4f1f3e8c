package dev.heterodyne.hsail.codegen;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.pass.PromoteSlots;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.SideFact;
import dev.heterodyne.hsail.model.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns a program into an HSAIL module. */
public final class ModuleGenerator {
    /** Callees are generated on the host's stack. */
    private static final int MAX_CALL_DEPTH = 64;

    private final List<Statement> entries = new ArrayList<>();
    private final Definitions definitions = new Definitions();
    private final Names kernelNames = new Names();
    private final Names otherNames = new Names();
    private final Set<Function> started = new HashSet<>();
    private final Set<Function> finished = new HashSet<>();

    private ModuleGenerator() {}

    public static HsailModule generate(Program program) throws CompileException {
        var generator = new ModuleGenerator();
        generator.program(program);
        return HsailModule.of("&__heterodyne", generator.entries);
    }

    private void program(Program program) throws CompileException {
        entries.add(SideFact.VERSION.pragma(Definitions.number(SideFact.CURRENT_VERSION)));
        for (List<String> note : program.notes()) {
            Operand[] fields = new Operand[note.size()];
            for (int i = 0; i < fields.length; i++) {
                fields[i] = Operand.Text.of(note.get(i));
            }
            entries.add(SideFact.NOTE.pragma(fields));
        }
        List<Statement> facts = new ArrayList<>();
        for (Variable variable : program.variables()) {
            entries.add(definitions.define(variable, otherNames, facts));
        }
        entries.addAll(facts);
        for (Program.Relocation relocation : program.relocations()) {
            entries.add(SideFact.RELOCATION.pragma(
                    new Operand.Reference(definitions.symbol(relocation.holder())),
                    Definitions.number(relocation.offset()),
                    new Operand.Reference(definitions.symbol(relocation.target())),
                    Definitions.number(relocation.addend())));
        }
        for (Function function : program.functions()) {
            function(function, 0);
        }
    }

    /** Callees go first, so that nothing needs a declaration. */
    private void function(Function function, int depth) throws CompileException {
        if (finished.contains(function)) {
            return;
        }
        if (!started.add(function) || depth > MAX_CALL_DEPTH) {
            throw new CompileException("error: " + function.name() + " is recursive, or called more than "
                    + MAX_CALL_DEPTH + " calls deep");
        }
        PromoteSlots.run(function);
        for (Block block : function.blocks()) {
            for (Instr instr : block.body()) {
                if (instr.op() == Op.CALL) {
                    function(instr.callee(), depth + 1);
                }
            }
        }
        Routine routine = definitions.define(function, function.isKernel() ? kernelNames : otherNames);
        new RoutineGenerator(function, routine, definitions).run();
        entries.add(routine);
        if (!routine.plainName().equals(function.name())) {
            entries.add(SideFact.NAME.pragma(new Operand.Reference(routine), Operand.Text.of(function.name())));
        }
        finished.add(function);
    }
}
