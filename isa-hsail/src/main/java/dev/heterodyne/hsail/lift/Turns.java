package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.analysis.Loops;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.pass.Inliner;
import dev.heterodyne.core.pass.MakeReducible;
import dev.heterodyne.core.pass.PromoteSlots;
import dev.heterodyne.core.pass.RemoveTrivialPhis;
import dev.heterodyne.hsail.helper.Meeting;
import dev.heterodyne.hsail.helper.SignalAccess;
import dev.heterodyne.hsail.helper.Spin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a kernel's work-items take turns wherever one may need another: at each {@link Meeting}, and at the end of each
 * loop that holds one or that may spin. Places are numbered so that a loop's body comes before its end, and its end before
 * what follows it. {@link Wavefronts} does the rest.
 */
final class Turns {
    private final Function kernel;
    private final Cfg cfg;
    private final Dominators dominators;
    private final Loops loops;
    private final Builder ir;
    private final Ir out;
    private final Map<Loop, Meeting.Kind> ends = new HashMap<>();

    /** The reads that a loop may be waiting on. */
    private final BitSet polls = new BitSet();

    /** Where each block that has been cut at a meeting now ends. */
    private final Map<Block, Block> lastParts = new HashMap<>();

    /** Without barriers and meetings, giving up a turn needs no bookkeeping. */
    private boolean scheduled;

    private int position;

    private Turns(Function kernel) {
        this.kernel = kernel;
        cfg = new Cfg(kernel);
        dominators = new Dominators(cfg);
        loops = new Loops(cfg, dominators);
        ir = new Builder(kernel, kernel.entry());
        out = new Ir(ir);
    }

    static void add(Function kernel) {
        Inliner.run(kernel, _ -> true);
        PromoteSlots.run(kernel);
        MakeReducible.run(kernel);
        RemoveTrivialPhis.run(kernel);
        var pass = new Turns(kernel);
        if (pass.survey()) {
            pass.number(null, pass.cfg.reversePostorder());
        }
    }

    /** Returns whether there is anything to do. */
    private boolean survey() {
        boolean meets = false;
        for (Block block : cfg.reversePostorder()) {
            for (Instr instr : block.body()) {
                boolean meeting = instr.op() == Op.PROBE && instr.probe() instanceof Meeting;
                meets |= meeting;
                scheduled |= meeting || instr.op() == Op.BARRIER;
                for (Loop loop = loops.loopOf(block); meeting && loop != null; loop = loop.parent()) {
                    ends.put(loop, Meeting.Kind.LANES);
                }
            }
        }
        for (Loop loop : loops.all()) {
            for (Instr instr : decidingTheEnd(loop)) {
                if (instr.op() == Op.ATOMIC || (instr.op() == Op.PROBE && instr.probe() instanceof SignalAccess)) {
                    ends.putIfAbsent(loop, Meeting.Kind.POLL);
                    polls.set(instr.id());
                }
            }
        }
        return meets || !ends.isEmpty();
    }

    /** The instructions of a loop that its ending depends on. Where that may be by way of a branch or of memory, it is all that are used. */
    private Set<Instr> decidingTheEnd(Loop loop) {
        Set<Instr> found = new HashSet<>();
        Deque<Instr> work = new ArrayDeque<>();
        boolean plain = loop.latches().size() == 1;
        for (Block block : loop.blocks()) {
            if (!block.successors().stream().allMatch(loop::contains)) {
                work.add(block.terminator());
                plain &= dominators.dominates(block, loop.latches().getFirst());
            }
        }
        while (!work.isEmpty()) {
            Instr instr = work.remove();
            if (instr.hasBlock() && loop.contains(instr.block()) && found.add(instr)) {
                plain &= instr.op() == Op.PHI
                        ? instr.block() == loop.header()
                        : instr.op() != Op.LOAD || instr.space() == Space.KERNARG;
                work.addAll(List.of(instr.args()));
            }
        }
        if (!plain) {
            for (Block block : loop.blocks()) {
                block.body().forEach(instr -> found.addAll(List.of(instr.args())));
                block.phis().forEach(phi -> found.addAll(List.of(phi.args())));
            }
            found.removeIf(instr -> !instr.hasBlock() || !loop.contains(instr.block()));
        }
        return found;
    }

    /** Takes a loop's blocks, or all, in reverse postorder. */
    private void number(@Nullable Loop loop, List<Block> blocks) {
        for (Block block : blocks) {
            Loop inner = loops.loopOf(block);
            if (inner == loop) {
                rewrite(block);
            } else if (inner != null && inner.header() == block && inner.parent() == loop) {
                number(inner, inner.blocks());
                end(inner);
            }
        }
    }

    private void rewrite(Block block) {
        ir.moveTo(block);
        for (Instr instr : block.takeBody()) {
            ir.setLocation(instr.location());
            if (instr.op() == Op.PROBE && instr.probe() instanceof Meeting meeting) {
                await(meeting.kind(), instr.arg(1));
                continue;
            } else if (instr.op() == Op.BARRIER) {
                await(Meeting.Kind.BARRIER, ir.i64(0));
            } else if (instr.op() == Op.RETURN && scheduled) {
                out.call(Meeting.EXIT, out.item());
            }
            ir.block().append(instr);
            if (polls.get(instr.id())) {
                out.call(Spin.READ, out.item(), instr);
            }
        }
        if (ir.block() != block) {
            lastParts.put(block, ir.block());
            ir.block().successors().forEach(successor -> successor.renamePredecessor(block, ir.block()));
        }
    }

    /** Leads every way back to the header through one new block. */
    private void end(Loop loop) {
        Meeting.Kind kind = ends.get(loop);
        if (kind == null) {
            return;
        }
        Block header = loop.header();
        Block latch = kernel.newBlock();
        List<Block> tails = loop.latches().stream()
                .map(block -> lastParts.getOrDefault(block, block))
                .toList();
        ir.moveTo(latch);
        ir.setLocation(tails.getFirst().terminator().location());
        List<Instr> merged = new ArrayList<>();
        for (Instr phi : header.phis()) {
            merged.add(ir.phi(phi.type()));
            for (Block tail : tails) {
                merged.getLast().addIncoming(tail, phi.incoming(tail));
                phi.removeIncoming(tail);
            }
        }
        tails.forEach(tail -> tail.retarget(header, latch));
        await(kind, ir.i64(0));
        ir.jump(header);
        for (int i = 0; i < merged.size(); i++) {
            header.phis().get(i).addIncoming(ir.block(), merged.get(i));
        }
    }

    private void await(Meeting.Kind kind, Instr value) {
        if (!scheduled) {
            ir.barrier(Builder.TURN);
            return;
        }
        Instr item = out.item();
        out.call(new Meeting(kind, position++, ir.location()), item, value);
        Block waiting = kernel.newBlock();
        Block resumed = kernel.newBlock();
        ir.jump(waiting);
        ir.moveTo(waiting);
        ir.barrier(Builder.TURN);
        ir.branch(out.op(Op.NE, out.call(Meeting.RESUME, item), 0), resumed, waiting);
        ir.moveTo(resumed);
    }
}
