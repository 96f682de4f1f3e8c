package dev.heterodyne.pacdsp.compiler.backend;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Liveness, one register at a time, so that its cost is that of the answer and not blocks times registers. */
final class Lives {
    /** Of every register that is mentioned, but for the stack pointers. */
    final List<Life> all = new ArrayList<>();

    private final @Nullable Life[] byReg;
    private final int[] starts;
    private final int[][] predecessors;

    // For each block, the last register of which the fact was true.
    private final @Nullable Life[] written;
    private final @Nullable Life[] liveIn;
    private final @Nullable Life[] liveOut;

    Lives(MachineFunction function) {
        int count = function.blocks.size();
        byReg = new Life[function.regs.size()];
        starts = new int[count + 1];
        predecessors = new int[count][];
        written = new Life[count];
        liveIn = new Life[count];
        liveOut = new Life[count];
        Map<MachineBlock, Integer> indices = new HashMap<>();
        function.blocks.forEach(block -> indices.put(block, indices.size()));
        int number = 0;
        for (int index = 0; index < count; index++) {
            MachineBlock block = function.blocks.get(index);
            predecessors[index] = new int[block.predecessors.size()];
            for (int i = 0; i < predecessors[index].length; i++) {
                predecessors[index][i] = Objects.requireNonNull(indices.get(block.predecessors.get(i)));
            }
            // A block's start takes a number, so that even an empty one has positions.
            starts[index] = 2 * number++;
            for (MachineOp op : block.ops) {
                note(op, index, number++, block.frequency);
            }
        }
        starts[count] = 2 * number;
        all.forEach(this::trace);
    }

    /** Reads come first. */
    private void note(MachineOp op, int block, int number, float frequency) {
        for (int pass = 0; pass < 2; pass++) {
            for (Mention mention : op.mentions) {
                if (mention.role.isRead() == (pass == 0) && !mention.reg.isStackPointer()) {
                    of(mention.reg).sites.add(new Life.Site(op, mention, block, number, frequency));
                }
            }
        }
    }

    Life of(Reg reg) {
        Life life = byReg[reg.id];
        if (life == null) {
            life = new Life(reg);
            byReg[reg.id] = life;
            all.add(life);
        }
        return life;
    }

    /** The position at which the last operation of a block writes. */
    int lastWrite(int block) {
        return starts[block + 1] - 1;
    }

    private void trace(Life life) {
        List<Integer> touched = new ArrayList<>();
        List<Integer> work = new ArrayList<>();
        for (Life.Site site : life.sites) {
            int block = site.block();
            if (touched.isEmpty() || touched.getLast() != block) {
                touched.add(block);
                if (site.mention().role.isRead()) {
                    liveIn[block] = life;
                    work.add(block);
                }
            }
            if (site.mention().role.isWritten()) {
                written[block] = life;
            }
        }
        while (!work.isEmpty()) {
            for (int before : predecessors[work.removeLast()]) {
                liveOut[before] = life;
                if (written[before] != life && liveIn[before] != life) {
                    liveIn[before] = life;
                    touched.add(before);
                    work.add(before);
                }
            }
        }
        Collections.sort(touched);
        int next = 0;
        for (int block : touched) {
            next = addRanges(life, block, next);
        }
    }

    /** Returns the first site after the block. */
    private int addRanges(Life life, int block, int firstSite) {
        int from = starts[block];
        int next = firstSite;
        for (; next < life.sites.size() && life.sites.get(next).block() == block; next++) {
            Life.Site site = life.sites.get(next);
            int write = 2 * site.number() + 1;
            if (site.mention().role.isRead()) {
                life.extend(from, write);
            }
            if (site.mention().role.isWritten()) {
                from = write;
                life.extend(write, write + 1);
            }
        }
        if (liveOut[block] == life) {
            life.extend(from, starts[block + 1]);
        }
        return next;
    }
}
