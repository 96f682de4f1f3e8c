package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.Instruction;
import dev.heterodyne.compiler.llvm.LlvmModule;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Symbol;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Type;
import java.util.List;

/** What an {@link Activation} leaves to the language: calls, variables and addresses. */
abstract class BodyOwner {
    final Builder builder;
    final Operations operations;

    BodyOwner(Function function, boolean genericPointers) {
        builder = new Builder(function, function.newBlock());
        operations = new Operations(builder, genericPointers);
    }

    abstract Uses uses(Symbol symbol);

    /** Counts one LLVM instruction. */
    abstract void checkSize();

    abstract Instr allocate(Activation user, Instruction alloca);

    abstract Instr[] call(Activation caller, Instruction call, Instr[][] args);

    /** The address of a function or a variable, of which it may be sure that it is only read. */
    abstract Instr addressOf(LlvmModule user, String name, boolean onlyRead);

    /** New phis for the lanes of a value. */
    final Instr[] phis(LlvmType type) {
        List<Type> types = Lanes.types(type);
        Instr[] phis = new Instr[types.size()];
        for (int i = 0; i < phis.length; i++) {
            phis[i] = builder.phi(types.get(i));
        }
        return phis;
    }
}
