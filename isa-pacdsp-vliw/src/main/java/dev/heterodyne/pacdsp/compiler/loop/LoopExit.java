package dev.heterodyne.pacdsp.compiler.loop;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.analysis.Loops;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A block on a loop's one way out, from which all later code gets the loop's values. Copies of the loop end there too. */
public final class LoopExit {
    public final Block block;
    private final Function function;
    private final Map<Instr, Integer> slots = new LinkedHashMap<>();
    private final Map<Instr, Instr> results = new HashMap<>();

    /** For each loop's header, the instructions outside that use its values. They serve if loops are changed in order. */
    public static Map<Block, List<Instr>> outsideUsers(Function function) {
        Cfg cfg = new Cfg(function);
        Loops loops = new Loops(cfg, new Dominators(cfg));
        Map<Block, List<Instr>> users = new HashMap<>();
        for (Block block : cfg.reversePostorder()) {
            block.phis().forEach(phi -> noteUser(phi, loops, users));
            block.body().forEach(instr -> noteUser(instr, loops, users));
        }
        return users;
    }

    private static void noteUser(Instr user, Loops loops, Map<Block, List<Instr>> users) {
        for (Instr arg : user.args()) {
            Loop left = arg.hasBlock() ? loops.loopOf(arg.block()) : null;
            for (; left != null && !left.contains(user.block()); left = left.parent()) {
                users.computeIfAbsent(left.header(), _ -> new ArrayList<>()).add(user);
            }
        }
    }

    /** The loop itself then goes to {@link #block}, but has yet to {@link #deliver}. */
    public LoopExit(Function function, Loop loop, Map<Block, List<Instr>> outsideUsers) {
        this.function = function;
        Block latch = loop.latches().getFirst();
        Block target = latch.successors().get(1 - latch.successors().indexOf(loop.header()));
        block = function.newBlock();
        new Builder(function, block).jump(target);
        latch.retarget(target, block);
        target.renamePredecessor(latch, block);
        outsideUsers.getOrDefault(loop.header(), List.of()).forEach(user -> redirect(user, loop));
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
