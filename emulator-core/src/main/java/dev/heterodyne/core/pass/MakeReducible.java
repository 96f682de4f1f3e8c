package dev.heterodyne.core.pass;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.analysis.Loops;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Makes every cycle a natural loop, without copying code. A cycle with several ways in gets a new header: each edge to
 * one of its entries records which it meant and goes to the header, which sends it on.
 */
public final class MakeReducible {
    /** The region of a block that is in no cycle still to be examined. */
    private static final int SETTLED = 0;

    private final Function function;

    /** Blocks with one number lie in one cycle, less its header. New blocks are never in an inner cycle. */
    private final int[] regions;

    private int lastRegion = 1;

    private MakeReducible(Function function) {
        this.function = function;
        regions = new int[function.blockLimit()];
        Arrays.fill(regions, lastRegion);
    }

    /** Drops unreachable blocks. If it has anything else to do, it also promotes the function's slots. */
    public static void run(Function function) {
        Cfg cfg = RemoveUnreachable.run(function);
        if (new Loops(cfg, new Dominators(cfg)).isReducible()) {
            return;
        }
        MakeReducible pass = new MakeReducible(function);
        while (pass.splitRegions(cfg)) {
            cfg = new Cfg(function);
        }
        PromoteSlots.run(function);
    }

    private int regionOf(Block block) {
        return block.id() < regions.length ? regions[block.id()] : SETTLED;
    }

    /** Goes one level of nesting deeper, and returns whether there were cycles at it. */
    private boolean splitRegions(Cfg cfg) {
        int lastOld = lastRegion;
        boolean cycles = false;
        for (Block block : cfg.reversePostorder()) {
            if (regionOf(block) == SETTLED || regionOf(block) > lastOld) {
                continue;
            }
            List<Block> component = component(cfg, block);
            List<Block> entries = entries(cfg, component);
            cycles |= component.size() > 1;
            if (entries.size() > 1) {
                addHeader(cfg, entries);
            } else {
                regions[block.id()] = SETTLED;
            }
        }
        return cycles;
    }

    /** Taken in reverse postorder, what leads to a block within its region is its strongly connected component. */
    private List<Block> component(Cfg cfg, Block first) {
        int region = regionOf(first);
        regions[first.id()] = ++lastRegion;
        List<Block> component = new ArrayList<>(List.of(first));
        for (int i = 0; i < component.size(); i++) {
            for (Block predecessor : cfg.predecessors(component.get(i))) {
                if (regionOf(predecessor) == region) {
                    regions[predecessor.id()] = lastRegion;
                    component.add(predecessor);
                }
            }
        }
        return component;
    }

    private List<Block> entries(Cfg cfg, List<Block> component) {
        List<Block> entries = new ArrayList<>();
        for (Block block : component) {
            for (Block predecessor : cfg.predecessors(block)) {
                if (regionOf(predecessor) != regionOf(block)) {
                    entries.add(block);
                    break;
                }
            }
        }
        return entries;
    }

    private void addHeader(Cfg cfg, List<Block> entries) {
        int choice = function.newSlot(Type.I32);
        Block header = function.newBlock();
        for (int index = 0; index < entries.size(); index++) {
            Block entry = entries.get(index);
            int firstSlot = function.slots().size();
            List<Instr> phis = readPhisFromSlots(entry);
            for (Block predecessor : cfg.predecessors(entry)) {
                Builder edge = new Builder(function, function.newBlock());
                edge.setLocation(predecessor.terminator().location());
                for (int i = 0; i < phis.size(); i++) {
                    edge.set(firstSlot + i, phis.get(i).incoming(predecessor));
                }
                edge.set(choice, edge.i32(index));
                edge.jump(header);
                predecessor.retarget(entry, edge.block());
            }
        }
        Builder dispatch = new Builder(function, header);
        for (int index = 0; index < entries.size() - 1; index++) {
            Block otherwise = index == entries.size() - 2 ? entries.getLast() : function.newBlock();
            dispatch.branch(
                    dispatch.op(Op.EQ, dispatch.get(choice), dispatch.i32(index)), entries.get(index), otherwise);
            dispatch.moveTo(otherwise);
        }
    }

    /** Replaces a block's phis by reads of new slots, in order, and returns the phis. */
    private List<Instr> readPhisFromSlots(Block block) {
        List<Instr> phis = new ArrayList<>(block.phis());
        block.phis().clear();
        List<Instr> body = block.takeBody();
        Builder builder = new Builder(function, block);
        for (Instr phi : phis) {
            phi.replaceWith(builder.get(function.newSlot(phi.type())));
        }
        for (Instr instr : body) {
            block.append(instr);
        }
        return phis;
    }
}
