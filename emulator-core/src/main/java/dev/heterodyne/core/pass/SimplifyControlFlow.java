package dev.heterodyne.core.pass;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import java.util.List;

/** Folds constant branches, goes round empty blocks, drops unreachable ones and merges straight runs. */
final class SimplifyControlFlow {
    private final Function function;
    private final int[] predecessorCounts;
    private boolean exposedValues;
    private boolean reshaped;

    private SimplifyControlFlow(Function function) {
        this.function = function;
        predecessorCounts = new int[function.blockLimit()];
    }

    /** Leaves the blocks in reverse postorder. Returns whether other passes may now find more to do. */
    static boolean run(Function function) {
        SimplifyControlFlow pass = new SimplifyControlFlow(function);
        pass.foldBranches();
        Cfg cfg = RemoveUnreachable.run(function);
        List<Block> blocks = function.blocks();
        for (Block block : blocks) {
            pass.predecessorCounts[block.id()] = cfg.predecessors(block).size();
        }
        // Backwards, so that an empty block already leads to the end of its chain.
        for (int i = blocks.size() - 1; i >= 0; i--) {
            for (int edge = 0; edge < blocks.get(i).successors().size(); edge++) {
                pass.bypass(blocks.get(i), edge);
            }
        }
        for (Block block : blocks) {
            pass.absorbFollowers(block);
        }
        if (pass.reshaped) {
            RemoveUnreachable.run(function);
        }
        return pass.exposedValues;
    }

    private void foldBranches() {
        for (Block block : function.blocks()) {
            Instr last = block.terminator();
            if (last.op() == Op.BRANCH && last.arg(0).isConstant()) {
                int taken = last.arg(0).isConstant(1) ? 0 : 1;
                RemoveUnreachable.forgetEdge(block, last.blocks().get(1 - taken));
                endWithJump(block, last.blocks().get(taken));
            }
        }
    }

    private void endWithJump(Block block, Block target) {
        Builder builder = new Builder(function, block);
        builder.setLocation(block.body().removeLast().location());
        builder.jump(target);
        exposedValues = true;
    }

    private void bypass(Block block, int edge) {
        Block empty = block.successors().get(edge);
        if (!empty.phis().isEmpty() || empty.body().getFirst().op() != Op.JUMP || empty == block) {
            return;
        }
        Block target = empty.successors().getFirst();
        if (target == empty
                || (predecessorCounts[empty.id()] > 1 && !target.phis().isEmpty())) {
            return;
        }
        if (block.successors().contains(target)) {
            chooseBySelect(block, edge, target);
        } else {
            block.retarget(empty, target);
            target.renamePredecessor(empty, block);
            predecessorCounts[target.id()]++;
        }
        if (--predecessorCounts[empty.id()] == 0) {
            predecessorCounts[target.id()]--;
        }
        reshaped = true;
    }

    /** Both ways out of a branch lead at once to the target, so all that the branch does is choose values. */
    private void chooseBySelect(Block block, int edge, Block target) {
        Block empty = block.successors().get(edge);
        Builder builder = new Builder(function, block);
        builder.setLocation(block.terminator().location());
        for (Instr phi : target.phis()) {
            Instr ifTrue = phi.incoming(edge == 0 ? empty : block);
            Instr ifFalse = phi.incoming(edge == 0 ? block : empty);
            phi.removeIncoming(empty);
            phi.setArg(phi.indexOf(block), builder.select(block.terminator().arg(0), ifTrue, ifFalse));
        }
        endWithJump(block, target);
    }

    private void absorbFollowers(Block block) {
        if (predecessorCounts[block.id()] == 0 && block != function.entry()) {
            return;
        }
        Block last = block;
        while (block.terminator().op() == Op.JUMP) {
            Block next = block.successors().getFirst();
            if (predecessorCounts[next.id()] != 1 || next == block) {
                break;
            }
            exposedValues |= RemoveTrivialPhis.run(next);
            block.body().removeLast();
            for (Instr instr : next.takeBody()) {
                block.append(instr);
            }
            predecessorCounts[next.id()] = 0;
            last = next;
        }
        if (last != block) {
            reshaped = true;
            for (Block successor : block.successors()) {
                successor.renamePredecessor(last, block);
            }
        }
    }
}
