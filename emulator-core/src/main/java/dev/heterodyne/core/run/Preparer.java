package dev.heterodyne.core.run;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.launch.PreparedKernel;
import dev.heterodyne.core.launch.Tool;
import dev.heterodyne.core.pass.Cloner;
import dev.heterodyne.core.pass.Inliner;
import dev.heterodyne.core.pass.Optimizer;
import dev.heterodyne.core.pass.PromoteSlots;
import dev.heterodyne.core.pass.RemoveTrivialPhis;
import dev.heterodyne.core.pass.RemoveUnreachable;
import dev.heterodyne.core.translate.Translation;
import dev.heterodyne.memory.Region;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes the runnable copies of one program's kernels. Thread-safe. */
final class Preparer implements Predicate<Function> {
    private final boolean optimise;
    private final @Nullable Tool tool;
    private final Map<Function, Function> preparedCallees = new HashMap<>();

    /** Without optimisation, what runs is the oracle for the optimiser. */
    Preparer(boolean optimise) {
        this(optimise, null);
    }

    Preparer(boolean optimise, @Nullable Tool tool) {
        this.tool = tool;
        this.optimise = optimise;
    }

    /** The kernel's variables, and those of every function that it can reach. */
    static List<Variable> reachableVariables(Function kernel) {
        List<Function> functions = new ArrayList<>(List.of(kernel));
        Set<Function> seen = new HashSet<>(functions);
        List<Variable> variables = new ArrayList<>();
        for (int i = 0; i < functions.size(); i++) {
            variables.addAll(functions.get(i).variables());
            for (Block block : functions.get(i).blocks()) {
                for (Instr instr : block.body()) {
                    if (instr.op() == Op.CALL && seen.add(instr.callee())) {
                        functions.add(instr.callee());
                    }
                }
            }
        }
        return variables;
    }

    PreparedKernel prepare(Function source, Map<Variable, Region> globals) {
        Function kernel = flatten(source, tool != null);
        return finish(
                kernel, globals, tool == null ? null : tool.instrument(kernel, new Layout(kernel, globals)), false);
    }

    /** A copy with its calls inlined and, for a tool or a meter to read, with no slots. */
    Function flatten(Function source, boolean readable) {
        Function kernel = Cloner.copy(source);
        Inliner.run(kernel, this);
        if (readable) {
            PromoteSlots.run(kernel);
            RemoveUnreachable.run(kernel);
            RemoveTrivialPhis.run(kernel);
        }
        return kernel;
    }

    PreparedKernel finish(
            Function kernel, Map<Variable, Region> globals, Tool.@Nullable Watcher watcher, boolean keepsGroups) {
        clean(kernel);
        for (Block block : kernel.blocks()) {
            for (Instr instr : block.takeBody()) {
                block.append(instr.op() == Op.CALL ? redirect(kernel, instr) : instr);
            }
        }
        return new PreparedKernel(kernel, globals, watcher, keepsGroups);
    }

    /** Whether a function has to be inlined: whether it does anything but compute on its parameters. */
    @Override
    public boolean test(Function callee) {
        for (Block block : callee.blocks()) {
            for (Instr instr : block.body()) {
                Op op = instr.op();
                if (op.form() == Op.Form.EFFECT || op.form() == Op.Form.GRID_QUERY || op == Op.ADDRESS_OF) {
                    return true;
                }
            }
        }
        return callee.params().size() > Translation.MOST_PARAMETERS;
    }

    private void clean(Function function) {
        if (optimise) {
            Optimizer.run(function);
        } else {
            PromoteSlots.run(function);
            RemoveUnreachable.run(function);
        }
    }

    private Instr redirect(Function kernel, Instr call) {
        Instr redirected =
                kernel.create(Op.CALL, call.type(), 0, prepared(call.callee()), call.location(), call.args());
        call.replaceWith(redirected);
        return redirected;
    }

    private synchronized Function prepared(Function callee) {
        Function copy = preparedCallees.get(callee);
        if (copy == null) {
            copy = Cloner.copy(callee);
            clean(copy);
            preparedCallees.put(callee, copy);
        }
        return copy;
    }
}
