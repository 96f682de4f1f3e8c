package dev.heterodyne.analysis.gpu;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.analysis.Loops;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Mark;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.pass.Cloner;
import dev.heterodyne.hsa.profile.LaunchProfile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A kernel as stretches. Making it replaces the kernel's marks by one counter for each. */
final class KernelMap {
    /** Room between two blocks' ranks, for the next turns of the loops that end there. */
    private static final int RANK_STEP = 1 << 16;

    final List<Stretch> stretches = new ArrayList<>();
    final List<Stretch.Site> sites = new ArrayList<>();
    final List<LaunchProfile.Row> listing = new ArrayList<>();

    /** The kernel with probes that record each work-item's stretches and addresses. */
    final Function traced;

    KernelMap(Function kernel) {
        traced = Cloner.copy(kernel);
        Cfg cfg = new Cfg(kernel);
        Loops loops = new Loops(cfg, new Dominators(cfg));
        List<Block> order = new ArrayList<>(cfg.reversePostorder());
        Map<Block, int[]> paths = new HashMap<>();
        order.forEach(block -> paths.put(block, pathTo(block, cfg, loops)));
        order.sort(Comparator.comparing(paths::get, Arrays::compare));

        List<Block> twins = new Cfg(traced).reversePostorder();
        Map<Block, Stretch> byBlock = new HashMap<>();
        for (Block block : order) {
            Stretch stretch = new Stretch(stretches.size());
            stretch.rank = (long) stretch.number * RANK_STEP;
            stretch.rankOfNextTurn = stretch.rank;
            stretches.add(stretch);
            byBlock.put(block, stretch);
            for (Loop loop = loops.loopOf(block); loop != null; loop = loop.parent()) {
                Objects.requireNonNull(byBlock.get(loop.header())).rankOfNextTurn =
                        stretch.rank + RANK_STEP - loop.depth();
            }
            read(block, stretch);
            count(kernel, block, stretch, false);
            count(traced, twins.get(cfg.position(block)), stretch, true);
        }
    }

    /** The places of the heads of the loops round a block, and its own. In their order, each loop's blocks lie together. */
    private static int[] pathTo(Block block, Cfg cfg, Loops loops) {
        int[] path = new int[loops.depth(block) + 1];
        path[path.length - 1] = cfg.position(block);
        for (Loop loop = loops.loopOf(block); loop != null; loop = loop.parent()) {
            path[loop.depth() - 1] = cfg.position(loop.header());
        }
        return path;
    }

    private void read(Block block, Stretch stretch) {
        List<Instr> body = block.body();
        for (int start = 0, end; start < body.size(); start = end) {
            end = start + 1;
            while (end < body.size() && body.get(end).op() != Op.COUNT) {
                end++;
            }
            Instr first = body.get(start);
            if (first.detail() instanceof Mark mark) {
                stretch.add(first, body.subList(start + 1, end));
                listing.add(new LaunchProfile.Row(first.location(), mark.text()));
            }
            Stretch.Site site = null;
            for (Instr instr : body.subList(start, end)) {
                if (Stretch.isTraced(instr)) {
                    if (site == null) {
                        site = new Stretch.Site(sites.size(), instr);
                        sites.add(site);
                        stretch.sites.add(site);
                    }
                    site.parts++;
                }
            }
        }
        stretch.branch =
                block.terminator().op() == Op.BRANCH ? block.terminator().location() : null;
    }

    private static void count(Function function, Block block, Stretch stretch, boolean traces) {
        List<Instr> body = block.takeBody();
        Builder out = new Builder(function, block);
        out.setLocation(body.getFirst().location());
        if (!stretch.shares.isEmpty()) {
            out.emit(Op.COUNT, Type.VOID, stretch.number, null);
        }
        Instr item = traces ? flatId(out) : null;
        if (item != null) {
            out.emit(
                    Op.PROBE,
                    Type.I64,
                    0,
                    stretch.number == 0 ? Tracer.START : Tracer.RECORD,
                    item,
                    out.i64(stretch.number));
        }
        for (Instr instr : body) {
            if (item != null && Stretch.isTraced(instr)) {
                Instr address = instr.arg(0);
                out.emit(
                        Op.PROBE,
                        Type.I64,
                        0,
                        Tracer.RECORD,
                        item,
                        address.type() == Type.I64 ? address : out.convert(Op.ZEXT, Type.I64, address));
            }
            if (instr.op() != Op.COUNT) {
                block.append(instr);
            }
        }
    }

    private static Instr flatId(Builder out) {
        Instr id = out.query(Op.LOCAL_ID, 2);
        for (int dimension = 1; dimension >= 0; dimension--) {
            id = out.op(
                    Op.ADD,
                    out.op(Op.MUL, id, out.query(Op.CURRENT_GROUP_SIZE, dimension)),
                    out.query(Op.LOCAL_ID, dimension));
        }
        return out.convert(Op.ZEXT, Type.I64, id);
    }
}
