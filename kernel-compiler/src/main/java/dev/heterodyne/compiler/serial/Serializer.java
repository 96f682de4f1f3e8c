package dev.heterodyne.compiler.serial;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.pass.Cloner;
import dev.heterodyne.core.pass.PromoteSlots;
import dev.heterodyne.core.pass.RemoveUnreachable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a kernel so that one run of it does the work of a whole group. The result has no barrier, and asks for no
 * local or global id; the other grid queries still describe the real launch.
 *
 * <p>The code from one barrier to the next is a turn. If all work-items provably meet at each barrier, every turn gets
 * a loop over them. Otherwise there is one loop, in which each work-item goes on from its own position.
 */
public final class Serializer {
    /** Turns overlap where barriers are conditional. Past this growth the form with one loop is used. */
    private static final int MOST_GROWTH = 4;

    private static final int ENTRY = 0;
    private static final int FINISHED = -1;

    /**
     * What a target has to know of the new kernel.
     *
     * @param records a private variable of the kernel, with a record for each work-item, or null if none is needed. A
     *     smaller group uses only its start, so a target may place it last and size it at the launch
     * @param itemCounters the phi that counts along dimension 0 in each loop whose work-items are independent
     */
    public record Result(@Nullable Variable records, long bytesPerItem, List<Instr> itemCounters) {}

    private final Function kernel;
    private final Boundaries boundaries;
    private final Block body;
    private final List<Pause> pauses;
    private final Map<Block, Pause> pauseAt = new HashMap<>();
    private final Context context = new Context();
    private final List<Instr> itemCounters = new ArrayList<>();
    private final Object position = new Object();

    private Serializer(Function kernel, Boundaries boundaries) {
        this.kernel = kernel;
        this.boundaries = boundaries;
        body = kernel.entry();
        pauses = Pause.cut(kernel);
        for (Pause pause : pauses) {
            pauseAt.put(pause.waiting(), pause);
        }
    }

    /** The functions that the kernel calls must have no barrier and no grid query. Run the optimizer afterwards. */
    public static Result run(Function kernel, int mostItems, Boundaries boundaries) {
        PromoteSlots.run(kernel);
        RemoveUnreachable.run(kernel);
        kernel.sweep();
        Result result = new Serializer(kernel, boundaries).serialize(mostItems);
        PromoteSlots.run(kernel);
        RemoveUnreachable.run(kernel);
        kernel.sweep();
        return result;
    }

    private Result serialize(int mostItems) {
        Uniformity uniformity = pauses.isEmpty() ? null : new Uniformity(new Cfg(kernel));
        boolean inStep = uniformity == null || movesInStep(uniformity);
        Carried carried = new Carried(kernel, pauses, context, inStep ? uniformity : null);
        if (!inStep) {
            context.reserve(position, Integer.BYTES, Integer.BYTES);
        }
        for (Variable variable : List.copyOf(kernel.variables())) {
            if (variable.space() == Space.PRIVATE && !pauses.isEmpty()) {
                context.reserve(variable, variable.size(), variable.alignment());
                kernel.variables().remove(variable);
            }
        }
        Variable records = context.allocate(mostItems);
        if (records != null) {
            kernel.variables().add(records);
        }
        Builder out = new Builder(kernel, kernel.newBlock());
        kernel.blocks().addFirst(kernel.blocks().removeLast());
        if (inStep) {
            loopForEachTurn(out, carried);
        } else {
            oneLoop(out, carried);
        }
        return new Result(records, context.bytesPerItem(), itemCounters);
    }

    private boolean movesInStep(Uniformity uniformity) {
        long room = (long) MOST_GROWTH * kernel.blocks().size();
        for (Pause pause : pauses) {
            room -= reachedFrom(List.of(pause.resumed())).size();
            if (room < 0 || !uniformity.isRunByAll(pause.waiting())) {
                return false;
            }
        }
        return true;
    }

    private Set<Block> reachedFrom(List<Block> starts) {
        Set<Block> reached = new LinkedHashSet<>();
        List<Block> work = new ArrayList<>(starts);
        while (!work.isEmpty()) {
            Block block = work.removeLast();
            if (reached.add(block) && !pauseAt.containsKey(block)) {
                work.addAll(block.successors());
            }
        }
        return reached;
    }

    /** Where each turn starts, by the number of the barrier before it. */
    private List<Block> starts() {
        List<Block> starts = new ArrayList<>(List.of(body));
        for (Pause pause : pauses) {
            starts.add(pause.resumed());
        }
        return starts;
    }

    private void loopForEachTurn(Builder out, Carried carried) {
        List<Block> starts = starts();
        Map<Integer, Block> rounds = new HashMap<>(Map.of(FINISHED, kernel.newBlock()));
        for (int number = 0; number < starts.size(); number++) {
            rounds.put(number, kernel.newBlock());
        }
        out.jump(Objects.requireNonNull(rounds.get(ENTRY)));
        for (int number = 0; number < starts.size(); number++) {
            out.moveTo(Objects.requireNonNull(rounds.get(number)));
            if (number != ENTRY) {
                carried.startRound(out, pauses.get(number - 1));
            }
            ItemLoop loop = new ItemLoop(out);
            itemCounters.add(loop.x);
            boundaries.itemStarts(out, loop.x, loop.y, loop.z);
            Turn turn = new Turn(loop, carried, reachedFrom(List.of(starts.get(number))));
            turn.enter(out, number);
            turn.finish();
            out.moveTo(loop.after);
            Map<Integer, Block> following = new TreeMap<>();
            for (int exit : turn.exits) {
                following.put(exit, rounds.get(exit));
            }
            choose(out, out.get(turn.reached), following);
        }
        out.moveTo(Objects.requireNonNull(rounds.get(FINISHED)));
        out.ret();
    }

    private void oneLoop(Builder out, Carried carried) {
        ItemLoop first = new ItemLoop(out);
        context.save(out, position, first, out.i32(ENTRY));
        out.jump(first.latch);

        Block round = first.after;
        out.moveTo(round);
        int waiting = kernel.newSlot(Type.I1);
        out.set(waiting, out.bool(false));
        ItemLoop loop = new ItemLoop(out);
        Instr own = context.restore(out, position, loop, Type.I32);
        Map<Integer, Block> ways = new TreeMap<>(Map.of(FINISHED, loop.latch));
        for (int number = 0; number <= pauses.size(); number++) {
            ways.put(number, kernel.newBlock());
        }
        choose(out, own, ways);
        Turn turn = new Turn(loop, carried, reachedFrom(starts()));
        for (int number = 0; number <= pauses.size(); number++) {
            out.moveTo(Objects.requireNonNull(ways.get(number)));
            boundaries.itemStarts(out, loop.x, loop.y, loop.z);
            turn.enter(out, number);
        }
        turn.finish();
        out.moveTo(turn.end);
        context.save(out, position, loop, out.get(turn.reached));
        out.set(waiting, out.op(Op.OR, out.get(waiting), out.op(Op.NE, out.get(turn.reached), out.i32(FINISHED))));

        out.moveTo(loop.after);
        Block done = kernel.newBlock();
        out.branch(out.get(waiting), round, done);
        out.moveTo(done);
        out.ret();
    }

    private void choose(Builder out, Instr number, Map<Integer, Block> ways) {
        int left = ways.size();
        for (Map.Entry<Integer, Block> way : ways.entrySet()) {
            if (--left == 0) {
                out.jump(way.getValue());
                return;
            }
            Block other = kernel.newBlock();
            out.branch(out.op(Op.EQ, number, out.i32(way.getKey())), way.getValue(), other);
            out.moveTo(other);
        }
        out.trap();
    }

    /** A copy of some of the kernel's blocks, as the body of a loop over the work-items. */
    private final class Turn {
        /** The slot that says where the work-item stopped, and the numbers that it may hold. */
        final int reached = kernel.newSlot(Type.I32);

        final Set<Integer> exits = new TreeSet<>();
        final Block end = kernel.newBlock();
        private final ItemLoop loop;
        private final Carried carried;
        private final Set<Block> originals;
        private final Cloner cloner = new Cloner(kernel, kernel);
        private final List<Block> copies;

        Turn(ItemLoop loop, Carried carried, Set<Block> originals) {
            this.loop = loop;
            this.carried = carried;
            this.originals = originals;
            copies = cloner.copyBlocks(List.copyOf(originals));
            new Builder(kernel, end).jump(loop.latch);
        }

        void enter(Builder out, int number) {
            Block start = kernel.newBlock();
            out.jump(start);
            out.moveTo(start);
            copies.add(start);
            if (number != ENTRY) {
                carried.restore(out, pauses.get(number - 1), loop);
            }
            out.jump(cloner.blockOf(
                    number == ENTRY ? body : pauses.get(number - 1).resumed()));
        }

        void finish() {
            Set<Block> inside = new HashSet<>(copies);
            for (Block copy : copies) {
                for (Instr phi : copy.phis()) {
                    for (Block from : List.copyOf(phi.blocks())) {
                        if (!inside.contains(from)) {
                            phi.removeIncoming(from);
                        }
                    }
                }
                personalise(copy);
            }
            for (Block original : originals) {
                Pause pause = pauseAt.get(original);
                if (pause != null || original.terminator().op() == Op.RETURN) {
                    leave(cloner.blockOf(original), pause);
                }
            }
        }

        private void personalise(Block block) {
            Builder out = new Builder(kernel, block);
            for (Instr instr : block.takeBody()) {
                out.setLocation(instr.location());
                if (instr.op() == Op.LOCAL_ID || instr.op() == Op.GLOBAL_ID) {
                    instr.replaceWith(loop.id(out, instr));
                } else if (instr.op() == Op.ADDRESS_OF && context.holds(instr.variable())) {
                    instr.replaceWith(context.addressOf(out, instr.variable(), loop));
                } else if (instr.op() != Op.LIFETIME || pauses.isEmpty()) {
                    block.append(instr);
                }
            }
        }

        private void leave(Block block, @Nullable Pause pause) {
            Builder out = new Builder(kernel, block);
            Instr last = block.body().removeLast();
            if (pause == null) {
                out.setLocation(last.location());
                boundaries.itemEnds(out);
            } else {
                carried.save(out, pause, loop, originals);
                out.setLocation(pause.barrier().location());
                boundaries.itemWaits(out, (int) pause.barrier().immediate());
            }
            int number = pause == null ? FINISHED : pause.number();
            exits.add(number);
            out.set(reached, out.i32(number));
            out.jump(end);
        }
    }
}
