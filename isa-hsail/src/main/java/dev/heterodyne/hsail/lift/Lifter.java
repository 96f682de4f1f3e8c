package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Turns a module into a program. Registers are left as slots: the optimiser promotes them when a kernel is first
 * launched, so a kernel that never runs costs one pass.
 */
public final class Lifter {
    private final Program program = new Program();
    private final SideTable side;
    private final Map<Named, Variable> variables = new HashMap<>();
    private final Map<Named, Function> functions = new HashMap<>();

    private Lifter(HsailModule module) {
        side = new SideTable(module);
    }

    /** The module is one that the reader has checked. */
    public static Program lift(HsailModule module) {
        var lifter = new Lifter(module);
        lifter.entries(module);
        return lifter.program;
    }

    private void entries(HsailModule module) {
        for (Statement entry : module.entries()) {
            if (entry instanceof Symbol symbol) {
                program.variables().add(newVariable(symbol));
            } else if (entry instanceof Routine routine) {
                Function function = declare(routine);
                functions.put(routine, function);
                program.functions().add(function);
                new RoutineLifter(this, routine, function).run();
            }
        }
        for (Statement.Pragma fact : side.relocations()) {
            program.relocations()
                    .add(new Program.Relocation(
                            variable(fact.named(1)), fact.number(2), variable(fact.named(3)), fact.number(4)));
        }
        program.notes().addAll(side.notes());
    }

    private Function declare(Routine routine) {
        if (routine.isKernel()) {
            return Function.kernel(side.name(routine));
        }
        List<Type> params = new ArrayList<>();
        for (Symbol input : routine.inputs()) {
            params.add(input.type().carrier());
        }
        Type result = routine.outputs().isEmpty()
                ? Type.VOID
                : routine.outputs().getFirst().type().carrier();
        return Function.function(side.name(routine), result, params);
    }

    /** Takes in a variable that a routine defines. */
    void define(Symbol symbol, Function owner) {
        if (symbol.segment().isAddressable()) {
            (symbol.segment().isStatic() ? program.variables() : owner.variables()).add(newVariable(symbol));
        }
    }

    private Variable newVariable(Symbol symbol) {
        Variable variable = side.variable(symbol);
        variables.put(symbol, variable);
        return variable;
    }

    Variable variable(Named symbol) {
        return Objects.requireNonNull(variables.get(symbol));
    }

    Function function(Named routine) {
        return Objects.requireNonNull(functions.get(routine));
    }
}
