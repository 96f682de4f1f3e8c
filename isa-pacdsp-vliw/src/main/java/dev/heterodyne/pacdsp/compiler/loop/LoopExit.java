package dev.heterodyne.pacdsp.compiler.loop;

import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A block on a loop's one way out, from which all later code gets the loop's values. Copies of the loop end there too. */
public final class LoopExit {
    public final Block block;
    private final Function function;
    private final Map<Instr, Integer> slots = new LinkedHashMap<>();
    private final Map<Instr, Instr> results = new HashMap<>();

    /** The loop itself then goes to {@link #block}, but has yet to {@link #deliver}. */
    public LoopExit(Function function, Loop loop) {
        this.function = function;
        Block latch = loop.latches().getFirst();
        Block target = latch.successors().get(1 - latch.successors().indexOf(loop.header()));
        block = function.newBlock();
        new Builder(function, block).jump(target);
        latch.retarget(target, block);
        target.renamePredecessor(latch, block);
        for (Block other : function.blocks()) {
            if (other != block && !loop.contains(other)) {
                other.phis().forEach(phi -> redirect(phi, loop));
                other.body().forEach(instr -> redirect(instr, loop));
            }
        }
    }

    private void redirect(Instr user, Loop loop) {
        for (int i = 0; i < user.argCount(); i++) {
            if (!CountedLoop.isInvariant(user.arg(i), loop)) {
                user.setArg(i, results.computeIfAbsent(user.arg(i), value -> {
                    int slot = function.newSlot(value.type());
                    slots.put(value, slot);
                    return new Builder(function, block).get(slot);
                }));
            }
        }
    }

    public Set<Instr> values() {
        return slots.keySet();
    }

    /** Sets what the loop's values are if it ends here. */
    public void deliver(Builder out, UnaryOperator<Instr> versions) {
        slots.forEach((value, slot) -> out.set(slot, versions.apply(value)));
    }
}
