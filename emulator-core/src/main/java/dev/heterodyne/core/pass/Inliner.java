package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Replaces calls by the bodies of their callees, and likewise the calls in those. Callees are only read. */
public final class Inliner {
    /** Nested calls can double the code at each level, so growth has to stop somewhere. */
    public static final int MAX_INSTRUCTIONS = 2_000_000;

    /** The functions whose inlining led to a block, innermost first. */
    private record Chain(Function function, @Nullable Chain caller) {}

    private record Pending(Block block, Chain chain) {}

    private final Function function;
    private final Predicate<Function> shouldInline;
    private final List<Pending> work = new ArrayList<>();
    private final IdentityHashMap<Variable, Variable> adoptedVariables = new IdentityHashMap<>();
    private int added;

    private Inliner(Function function, Predicate<Function> shouldInline) {
        this.function = function;
        this.shouldInline = shouldInline;
    }

    /**
     * Instructions with no source line take that of the call. A callee may belong to another program; the caller then
     * has to add the global variables and functions that it names to its own.
     *
     * @throws InliningException on recursion, and past {@link #MAX_INSTRUCTIONS}
     */
    public static void run(Function function, Predicate<Function> shouldInline) {
        Inliner inliner = new Inliner(function, shouldInline);
        Chain root = new Chain(function, null);
        for (Block block : function.blocks()) {
            inliner.work.add(new Pending(block, root));
        }
        while (!inliner.work.isEmpty()) {
            Pending next = inliner.work.removeLast();
            inliner.expand(next.block(), next.chain());
        }
    }

    private void expand(Block block, Chain chain) {
        Block current = block;
        for (Instr instr : block.takeBody()) {
            if (instr.op() == Op.CALL && shouldInline.test(instr.callee())) {
                current = inline(current, instr, chain);
            } else {
                current.append(instr);
            }
        }
        if (current != block) {
            for (Block successor : current.successors()) {
                successor.renamePredecessor(block, current);
            }
        }
    }

    /** Ends the block with a copy of the callee, and returns the block where the caller goes on. */
    private Block inline(Block block, Instr call, Chain chain) {
        Function callee = call.callee();
        checkLimits(call, chain);
        Builder builder = new Builder(function, block);
        builder.setLocation(call.location());
        int firstSlot = function.slots().size();
        List<Block> body = cloner(call).copyBlocks(callee.blocks());
        for (int slot = firstSlot; slot < function.slots().size(); slot++) {
            builder.set(slot, builder.constant(function.slots().get(slot), 0));
        }
        builder.jump(body.getFirst());

        Block after = function.newBlock();
        builder.moveTo(after);
        Instr result = callee.result() == Type.VOID ? null : builder.phi(callee.result());
        Chain inner = new Chain(callee, chain);
        for (Block copy : body) {
            work.add(new Pending(copy, inner));
            if (copy.terminator().op() == Op.RETURN) {
                Instr exit = copy.body().removeLast();
                builder.moveTo(copy);
                builder.jump(after);
                if (result != null) {
                    result.addIncoming(copy, exit.arg(0));
                }
            }
        }
        if (result != null) {
            call.replaceWith(result);
        }
        return after;
    }

    private void checkLimits(Instr call, Chain chain) {
        Function callee = call.callee();
        for (Chain link = chain; link != null; link = link.caller()) {
            if (link.function() == callee) {
                throw new InliningException("recursive call of " + callee + " is not supported", call.location());
            }
        }
        added += callee.size();
        if (added > MAX_INSTRUCTIONS) {
            throw new InliningException(
                    function + " has more than " + MAX_INSTRUCTIONS + " instructions once its calls are inlined",
                    call.location());
        }
    }

    private Cloner cloner(Instr call) {
        Function callee = call.callee();
        Cloner cloner = new Cloner(callee, function);
        cloner.setFallbackLocation(call.location());
        for (int i = 0; i < call.argCount(); i++) {
            cloner.map(callee.params().get(i), call.arg(i));
        }
        // Without recursion, two calls of a function are never under way together, so they can share its variables.
        for (Variable variable : callee.variables()) {
            Variable own = adoptedVariables.get(variable);
            if (own == null) {
                own = new Variable(variable.name(), variable.space(), variable.size(), variable.alignment());
                adoptedVariables.put(variable, own);
                function.variables().add(own);
            }
            cloner.map(variable, own);
        }
        return cloner;
    }
}
