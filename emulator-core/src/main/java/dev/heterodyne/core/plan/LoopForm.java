package dev.heterodyne.core.plan;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.analysis.Loops;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.pass.PromoteSlots;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Brings a reducible function to the form that {@link Schedule} needs.
 *
 * <p>Every return and trap goes on to one empty last block. Each loop has one way in and one latch, both of which only
 * jump. Each edge out of a loop has a block of its own, whose phis carry all values out: lanes leave at different times,
 * so those are where each lane's last value is caught.
 */
final class LoopForm {
    private final Function function;

    private LoopForm(Function function) {
        this.function = function;
    }

    static void apply(Function function) {
        LoopForm form = new LoopForm(function);
        form.addEnd();
        Cfg cfg = new Cfg(function);
        Loops loops = new Loops(cfg, new Dominators(cfg));
        if (loops.all().isEmpty()) {
            return;
        }
        form.splitExits(cfg, loops);
        cfg = new Cfg(function);
        Dominators dominators = new Dominators(cfg);
        for (Loop loop : loops.all()) {
            List<Block> entries = new ArrayList<>();
            List<Block> latches = new ArrayList<>();
            for (Block from : cfg.predecessors(loop.header())) {
                (dominators.dominates(loop.header(), from) ? latches : entries).add(from);
            }
            form.funnel(entries, loop.header());
            form.funnel(latches, loop.header());
        }
        while (form.catchEscapingValues()) {
            PromoteSlots.run(function);
        }
    }

    private void addEnd() {
        List<Block> blocks = List.copyOf(function.blocks());
        Block end = function.newBlock();
        new Builder(function, end).ret();
        for (Block block : blocks) {
            if (block.successors().isEmpty()) {
                block.terminator().setBlocks(end);
            }
        }
    }

    private void splitExits(Cfg cfg, Loops loops) {
        for (Block block : cfg.reversePostorder()) {
            Loop loop = loops.loopOf(block);
            for (Block target : List.copyOf(block.successors())) {
                if (loop != null && !loop.contains(target)) {
                    funnel(List.of(block), target);
                }
            }
        }
    }

    /** Sends the edges from some blocks to a target through one new block. */
    private void funnel(List<Block> sources, Block target) {
        Block middle = function.newBlock();
        Builder out = new Builder(function, middle);
        out.setLocation(sources.getFirst().terminator().location());
        for (Instr phi : target.phis()) {
            Instr merged = sources.size() == 1 ? phi.incoming(sources.getFirst()) : out.phi(phi.type());
            for (Block source : sources) {
                if (sources.size() > 1) {
                    merged.addIncoming(source, phi.incoming(source));
                }
                phi.removeIncoming(source);
            }
            phi.addIncoming(middle, merged);
        }
        out.jump(target);
        for (Block source : sources) {
            source.retarget(target, middle);
        }
    }

    /** Passes each value that is used outside its innermost loop through that loop's exits. Returns if there was one. */
    private boolean catchEscapingValues() {
        Cfg cfg = new Cfg(function);
        Dominators dominators = new Dominators(cfg);
        Loops loops = new Loops(cfg, dominators);
        Map<Instr, Integer> slots = new LinkedHashMap<>();
        for (Block block : cfg.reversePostorder()) {
            Builder out = new Builder(function, block);
            for (Instr instr : block.takeBody()) {
                for (int i = 0; i < instr.argCount(); i++) {
                    redirect(instr, i, out, loops, slots);
                }
                block.append(instr);
            }
            for (Block successor : block.successors()) {
                for (Instr phi : successor.phis()) {
                    redirect(phi, phi.blocks().indexOf(block), out, loops, slots);
                }
            }
        }
        Map<Loop, List<Block>> exits = new HashMap<>();
        for (Map.Entry<Instr, Integer> escaping : slots.entrySet()) {
            Instr value = escaping.getKey();
            for (Block exit :
                    exits.computeIfAbsent(Objects.requireNonNull(loops.loopOf(value.block())), LoopForm::exitsOf)) {
                if (dominators.dominates(value.block(), exit)) {
                    Builder out = new Builder(function, exit);
                    Instr caught = out.phi(value.type());
                    caught.addIncoming(cfg.predecessors(exit).getFirst(), value);
                    List<Instr> body = exit.takeBody();
                    out.set(escaping.getValue(), caught);
                    body.forEach(exit::append);
                }
            }
        }
        return !slots.isEmpty();
    }

    private void redirect(Instr user, int index, Builder out, Loops loops, Map<Instr, Integer> slots) {
        Instr value = user.arg(index);
        Loop loop = value.hasBlock() ? loops.loopOf(value.block()) : null;
        if (loop != null && !loop.contains(out.block())) {
            if (!slots.containsKey(value)) {
                slots.put(value, function.newSlot(value.type()));
            }
            user.setArg(index, out.get(slots.get(value)));
        }
    }

    private static List<Block> exitsOf(Loop loop) {
        List<Block> exits = new ArrayList<>();
        for (Block block : loop.blocks()) {
            for (Block target : block.successors()) {
                if (!loop.contains(target)) {
                    exits.add(target);
                }
            }
        }
        return exits;
    }
}
