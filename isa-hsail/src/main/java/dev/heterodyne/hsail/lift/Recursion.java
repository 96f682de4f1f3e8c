package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.pass.Cloner;
import dev.heterodyne.core.pass.Inliner;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The IR has no recursion, so this puts one copy of each recursive function into the kernel. A call pushes the slots
 * that are live and the number of its site, and jumps; a return jumps to the site whose number it finds.
 */
final class Recursion {
    private static final int WORD = Long.BYTES;

    /** A function's place in the kernel. */
    private final class Copy {
        final Block entry = kernel.newBlock();
        final Block exit = kernel.newBlock();
        final List<Integer> params = new ArrayList<>();
        final List<Block> sites = new ArrayList<>();
        final int result;

        Copy(Function function) {
            function.params().forEach(param -> params.add(kernel.newSlot(param.type())));
            result = function.result() == Type.VOID ? -1 : kernel.newSlot(function.result());
        }
    }

    private final Function kernel;
    private final Stack stack;
    private final Builder ir;
    private final Ir out;
    private final Map<Function, Copy> copies = new LinkedHashMap<>();

    private Recursion(Function kernel, Stack stack) {
        this.kernel = kernel;
        this.stack = stack;
        ir = new Builder(kernel, kernel.entry());
        out = new Ir(ir);
    }

    /** No value but a slot's is live across a call. */
    static void expand(Function kernel, List<Function> recursive, Stack stack) {
        if (!recursive.isEmpty()) {
            new Recursion(kernel, stack).run(recursive);
        }
    }

    private void run(List<Function> recursive) {
        Set<Function> kept = Set.copyOf(recursive);
        Inliner.run(kernel, callee -> !kept.contains(callee));
        List<Block> own = List.copyOf(kernel.blocks());
        recursive.forEach(function -> copies.put(function, new Copy(function)));
        own.forEach(block -> rewrite(block, Map.of()));
        copies.forEach((function, copy) -> {
            Inliner.run(function, callee -> !kept.contains(callee));
            List<Block> blocks = copyIn(function, copy);
            Map<Instr, BitSet> live = liveAcrossCalls(blocks);
            blocks.forEach(block -> rewrite(block, live));
        });
        for (Copy copy : copies.values()) {
            ir.moveTo(copy.exit);
            out.choose(
                    ir.load(Space.PRIVATE, Cell.I32, stack.address(out, out.op(Op.SUB, stack.top(out), WORD))),
                    copy.sites);
        }
    }

    /** The function's private variables move to a frame on the stack. */
    private List<Block> copyIn(Function function, Copy copy) {
        var cloner = new Cloner(function, kernel);
        int below = kernel.newSlot(Type.I32);
        int frame = kernel.newSlot(Type.I32);
        Map<Variable, Long> offsets = new HashMap<>();
        long bytes = 0;
        int alignment = 1;
        for (Variable variable : function.variables()) {
            long offset = (bytes + variable.alignment() - 1) & -variable.alignment();
            offsets.put(variable, offset);
            bytes = offset + variable.size();
            alignment = Math.max(alignment, variable.alignment());
        }
        ir.moveTo(copy.entry);
        ir.set(below, stack.top(out));
        ir.set(frame, stack.push(out, ir.i32((int) bytes), alignment));
        for (int i = 0; i < copy.params.size(); i++) {
            cloner.map(function.params().get(i), ir.get(copy.params.get(i)));
        }
        List<Block> blocks = cloner.copyBlocks(function.blocks());
        ir.jump(blocks.getFirst());
        for (Block block : blocks) {
            ir.moveTo(block);
            for (Instr instr : block.takeBody()) {
                Long offset = instr.op() == Op.ADDRESS_OF ? offsets.get(instr.variable()) : null;
                if (offset != null) {
                    instr.replaceWith(stack.address(out, out.op(Op.ADD, ir.get(frame), offset)));
                } else if (instr.op() == Op.RETURN) {
                    if (copy.result >= 0) {
                        ir.set(copy.result, instr.arg(0));
                    }
                    stack.setTop(out, ir.get(below));
                    ir.jump(copy.exit);
                } else {
                    block.append(instr);
                }
            }
        }
        return blocks;
    }

    private static Map<Instr, BitSet> liveAcrossCalls(List<Block> blocks) {
        Map<Instr, BitSet> across = new HashMap<>();
        Map<Block, BitSet> liveIn = new HashMap<>();
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Block block : blocks.reversed()) {
                var live = new BitSet();
                block.successors().forEach(successor -> live.or(liveIn.getOrDefault(successor, new BitSet())));
                for (Instr instr : block.body().reversed()) {
                    if (instr.op() == Op.GET || instr.op() == Op.SET) {
                        live.set((int) instr.immediate(), instr.op() == Op.GET);
                    } else if (instr.op() == Op.CALL) {
                        across.put(instr, (BitSet) live.clone());
                    }
                }
                changed |= !live.equals(liveIn.put(block, live));
            }
        }
        return across;
    }

    private void rewrite(Block block, Map<Instr, BitSet> live) {
        ir.moveTo(block);
        for (Instr instr : block.takeBody()) {
            if (instr.op() == Op.CALL) {
                call(instr, live.getOrDefault(instr, new BitSet()).stream().toArray());
            } else {
                ir.block().append(instr);
            }
        }
        if (ir.block() != block) {
            ir.block().successors().forEach(successor -> successor.renamePredecessor(block, ir.block()));
        }
    }

    private void call(Instr call, int[] saved) {
        Copy callee = Objects.requireNonNull(copies.get(call.callee()));
        int bytes = WORD * (saved.length + 1);
        ir.setLocation(call.location());
        Instr pushed = stack.address(out, stack.push(out, ir.i32(bytes), 1));
        for (int i = 0; i < saved.length; i++) {
            ir.store(Space.PRIVATE, Cell.I64, out.op(Op.ADD, pushed, (long) WORD * i), out.wide(ir.get(saved[i])));
        }
        ir.store(Space.PRIVATE, Cell.I32, out.op(Op.ADD, pushed, bytes - WORD), ir.i32(callee.sites.size()));
        for (int i = 0; i < call.argCount(); i++) {
            ir.set(callee.params.get(i), call.arg(i));
        }
        ir.jump(callee.entry);

        callee.sites.add(kernel.newBlock());
        ir.moveTo(callee.sites.getLast());
        Instr start = out.op(Op.SUB, stack.top(out), bytes);
        stack.setTop(out, start);
        for (int i = 0; i < saved.length; i++) {
            Instr word = ir.load(Space.PRIVATE, Cell.I64, stack.address(out, out.op(Op.ADD, start, (long) WORD * i)));
            ir.set(saved[i], out.as(kernel.slots().get(saved[i]), word));
        }
        if (callee.result >= 0) {
            call.replaceWith(ir.get(callee.result));
        }
    }
}
