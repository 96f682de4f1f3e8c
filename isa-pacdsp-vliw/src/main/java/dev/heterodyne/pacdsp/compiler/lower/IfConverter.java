package dev.heterodyne.pacdsp.compiler.lower;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.pass.FixedAddress;
import dev.heterodyne.core.pass.RemoveUnreachable;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Replaces short branches by straight code, since a branch takes six packets whichever way it goes. Arithmetic is done
 * in any case, accesses get guards, and phis become selections.
 */
public final class IfConverter {
    private final Function function;
    private final ToIntFunction<Block> budgets;
    private final int[] predecessorCounts;

    private IfConverter(Function function, ToIntFunction<Block> budgets) {
        this.function = function;
        this.budgets = budgets;
        predecessorCounts = new int[function.blockLimit()];
    }

    /** The budget of a block that ends in a branch is how many instructions may move up into it. */
    public static void run(Function function, ToIntFunction<Block> budgets) {
        IfConverter pass = new IfConverter(function, budgets);
        Cfg cfg = new Cfg(function);
        for (Block block : cfg.reversePostorder()) {
            pass.predecessorCounts[block.id()] = cfg.predecessors(block).size();
        }
        for (Block block : cfg.reversePostorder().reversed()) {
            while (pass.convert(block) || pass.absorbFollower(block)) {}
        }
        RemoveUnreachable.run(function);
    }

    private boolean absorbFollower(Block block) {
        Block next = block.terminator().op() == Op.JUMP ? block.successors().getFirst() : block;
        if (next == block || predecessorCounts[next.id()] != 1) {
            return false;
        }
        next.phis().forEach(phi -> phi.replaceWith(phi.arg(0)));
        block.body().removeLast();
        next.takeBody().forEach(block::append);
        block.successors().forEach(successor -> successor.renamePredecessor(next, block));
        abandon(next);
        return true;
    }

    private void abandon(Block block) {
        block.phis().clear();
        new Builder(function, block).trap();
    }

    private boolean convert(Block block) {
        if (block.terminator().op() != Op.BRANCH) {
            return false;
        }
        Block ifTrue = block.successors().get(0);
        Block ifFalse = block.successors().get(1);
        int trueCost = cost(ifTrue);
        int falseCost = cost(ifFalse);
        int budget = Math.min(trueCost, falseCost) == Integer.MAX_VALUE ? 0 : budgets.applyAsInt(block);
        if (trueCost <= budget && ifTrue.successors().contains(ifFalse)) {
            pullUp(block, true);
        } else if (falseCost <= budget && ifFalse.successors().contains(ifTrue)) {
            pullUp(block, false);
        } else if ((long) trueCost + falseCost <= budget
                && ifTrue.successors().size() == 1
                && ifTrue.successors().equals(ifFalse.successors())) {
            emptyFalseArm(block);
            pullUp(block, true);
        } else {
            return false;
        }
        return true;
    }

    private int cost(Block arm) {
        if (predecessorCounts[arm.id()] != 1
                || !arm.phis().isEmpty()
                || arm.successors().isEmpty()) {
            return Integer.MAX_VALUE;
        }
        List<Instr> work = arm.body().subList(0, arm.body().size() - 1);
        for (Instr instr : work) {
            if (!Intrinsics.isPure(instr) && !Intrinsics.isLoadOrStore(instr)) {
                return Integer.MAX_VALUE;
            }
        }
        return work.size();
    }

    /** Makes a triangle of a diamond. */
    private void emptyFalseArm(Block block) {
        Block arm = block.successors().get(1);
        Block join = arm.successors().getFirst();
        moveWork(block, arm, false);
        block.retarget(arm, join);
        join.renamePredecessor(arm, block);
    }

    /** Moves an arm's work into the branching block, and returns its terminator. */
    private Instr moveWork(Block block, Block arm, boolean truth) {
        Builder out = new Builder(function, block);
        Instr condition = block.terminator().arg(0);
        List<Instr> body = arm.takeBody();
        for (Instr instr : body.subList(0, body.size() - 1)) {
            out.setLocation(instr.location());
            if (Intrinsics.isLoadOrStore(instr) && !isArgument(instr)) {
                Instr address = instr.arg(0);
                instr.setArg(
                        0,
                        Intrinsics.isGuard(address)
                                ? Intrinsics.guard(
                                        out,
                                        address.arg(0),
                                        both(out, condition, truth, address.arg(1), Intrinsics.truthOf(address)),
                                        true)
                                : Intrinsics.guard(out, address, condition, truth));
            }
            block.append(instr);
        }
        abandon(arm);
        return body.getLast();
    }

    private static boolean isArgument(Instr access) {
        return access.space() == Space.KERNARG
                && FixedAddress.variableOf(access.arg(0)) != null
                && FixedAddress.isInside(access);
    }

    private static Instr both(Builder out, Instr first, boolean firstTruth, Instr second, boolean secondTruth) {
        return out.op(Op.AND, firstTruth ? first : out.not(first), secondTruth ? second : out.not(second));
    }

    /** One of the ways out of the arm leads to the block's other target. */
    private void pullUp(Block block, boolean truth) {
        Block arm = block.successors().get(truth ? 0 : 1);
        Block join = block.successors().get(truth ? 1 : 0);
        Instr last = moveWork(block, arm, truth);
        Instr branch = block.body().removeLast();
        Instr condition = branch.arg(0);
        Builder out = new Builder(function, block);
        out.setLocation(branch.location());
        for (Instr phi : join.phis()) {
            Instr chosen = out.select(condition, phi.incoming(truth ? arm : block), phi.incoming(truth ? block : arm));
            phi.removeIncoming(arm);
            phi.setArg(phi.indexOf(block), chosen);
        }
        predecessorCounts[join.id()]--;
        if (last.op() == Op.JUMP) {
            out.jump(join);
            return;
        }
        boolean goesOnIfTrue = last.blocks().get(1) == join;
        Block further = last.blocks().get(goesOnIfTrue ? 0 : 1);
        further.renamePredecessor(arm, block);
        out.branch(both(out, condition, truth, last.arg(0), goesOnIfTrue), further, join);
    }
}
