package dev.heterodyne.core.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.text.Verifier;
import dev.heterodyne.core.pass.MakeReducible;
import dev.heterodyne.core.pass.PromoteSlots;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Each analysis against its definition, worked out by brute force on random graphs. */
class GraphAnalysesTest {
    private static final int SEEDS = 400;

    private static Function randomGraph(int seed) {
        Random random = new Random(seed * 7919L);
        Function function = Function.function("f", Type.VOID, List.of(Type.I1));
        int count = 2 + random.nextInt(14);
        for (int i = 0; i < count; i++) {
            function.newBlock();
        }
        int slot = function.newSlot(Type.I1);
        for (Block block : function.blocks()) {
            Builder ir = new Builder(function, block);
            if (random.nextInt(3) == 0) {
                ir.set(slot, ir.op(Op.XOR, ir.get(slot), function.params().getFirst()));
            }
            Block onward = function.blocks().get(Math.min(block.id() + 1, count - 1));
            Block any = function.blocks().get(1 + random.nextInt(count - 1));
            ir.branch(ir.get(slot), random.nextInt(8) == 0 ? any : onward, random.nextBoolean() ? any : onward);
        }
        return function;
    }

    private static Set<Block> reachable(Block from, Block avoided) {
        Set<Block> seen = new HashSet<>();
        Deque<Block> work = new ArrayDeque<>(List.of(from));
        while (!work.isEmpty()) {
            Block block = work.pop();
            if (block != avoided && seen.add(block)) {
                work.addAll(block.successors());
            }
        }
        return seen;
    }

    @Test
    void aBlockDominatesWhatCannotBeReachedWithoutIt() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Function function = randomGraph(seed);
            Cfg cfg = new Cfg(function);
            Dominators dominators = new Dominators(cfg);
            Set<Block> all = reachable(function.entry(), null);
            assertThat(cfg.reversePostorder()).containsExactlyInAnyOrderElementsOf(all);
            for (Block above : function.blocks()) {
                Set<Block> dominated = new HashSet<>(all);
                dominated.removeAll(reachable(function.entry(), above));
                Set<Block> frontier = new HashSet<>();
                dominated.forEach(block -> frontier.addAll(block.successors()));
                frontier.removeIf(block -> block != above && dominated.contains(block));
                for (Block below : function.blocks()) {
                    assertThat(dominators.dominates(above, below))
                            .as("seed %d", seed)
                            .isEqualTo(dominated.contains(below));
                }
                assertThat(dominators.frontier(above))
                        .as("seed %d", seed)
                        .containsExactlyInAnyOrderElementsOf(frontier);
            }
        }
    }

    @Test
    void aLoopHoldsWhatReachesALatchWithoutPassingItsHeader() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Cfg cfg = new Cfg(randomGraph(seed));
            Loops loops = new Loops(cfg, new Dominators(cfg));
            for (Block block : cfg.reversePostorder()) {
                int depth = 0;
                for (Loop loop : loops.all()) {
                    boolean inside = block == loop.header()
                            || !Collections.disjoint(reachable(block, loop.header()), loop.latches());
                    assertThat(loop.contains(block)).as("seed %d", seed).isEqualTo(inside);
                    assertThat(loop.blocks().contains(block))
                            .as("seed %d", seed)
                            .isEqualTo(inside);
                    depth += inside ? 1 : 0;
                }
                assertThat(loops.depth(block)).as("seed %d", seed).isEqualTo(depth);
            }
        }
    }

    @Test
    void aValueIsLiveWhereAUseCanBeReachedWithoutPassingItsDefinition() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Function function = randomGraph(seed);
            PromoteSlots.run(function);
            Verifier.verify(function);
            Map<Instr, Set<Block>> users = new HashMap<>();
            for (Block block : function.blocks()) {
                for (Instr phi : block.phis()) {
                    phi.blocks()
                            .forEach(from -> users.computeIfAbsent(phi.incoming(from), _ -> new HashSet<>())
                                    .add(from));
                }
                for (Instr instr : block.body()) {
                    List.of(instr.args())
                            .forEach(arg -> users.computeIfAbsent(arg, _ -> new HashSet<>())
                                    .add(block));
                }
            }
            users.keySet().removeIf(Instr::isConstant);
            Liveness liveness = new Liveness(new Cfg(function));
            for (Block block : function.blocks()) {
                BitSet expected = new BitSet();
                users.forEach((value, where) -> expected.set(
                        value.id(),
                        !Collections.disjoint(where, reachable(block, value.hasBlock() ? value.block() : null))));
                assertThat(liveness.liveIn(block)).as("seed %d", seed).isEqualTo(expected);
            }
        }
    }

    @Test
    void anyGraphCanBeMadeReducibleWithLinearGrowth() {
        int irreducible = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Function function = randomGraph(seed);
            int blocks = function.blocks().size();
            PromoteSlots.run(function);
            irreducible += isReducible(function) ? 0 : 1;
            MakeReducible.run(function);
            Verifier.verify(function);
            assertThat(isReducible(function)).as("seed %d", seed).isTrue();
            assertThat(function.blocks()).hasSizeLessThanOrEqualTo(4 * blocks);
        }
        assertThat(irreducible).isGreaterThan(SEEDS / 10);
    }

    private static boolean isReducible(Function function) {
        Cfg cfg = new Cfg(function);
        return new Loops(cfg, new Dominators(cfg)).isReducible();
    }
}
