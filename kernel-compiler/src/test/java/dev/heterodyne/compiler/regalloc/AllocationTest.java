package dev.heterodyne.compiler.regalloc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.pass.PromoteSlots;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Walks random functions with a token for each value, and checks that every read finds the right token in its home. */
class AllocationTest {
    private record OneBank(int registers) implements RegisterFile {
        @Override
        public int banks() {
            return 1;
        }

        @Override
        public int bankOf(Instr value) {
            return value.isConstant() ? INLINE : 0;
        }

        @Override
        public int[] share(int[] demand) {
            return new int[] {registers};
        }
    }

    @Test
    void everyReadFindsItsValueWhateverTheLimit() {
        for (int seed = 0; seed < 600; seed++) {
            var random = new Random(seed);
            Function function = randomFunction(random, 2 + seed % 7, 1 + seed % 13);
            int registers = seed % 11;
            var allocation = new Allocation(function, new OneBank(registers));
            assertThat(allocation.registersUsed(0)).isLessThanOrEqualTo(registers);
            walk(function, allocation, random, seed);
        }
    }

    @Test
    void aLongChainOfShortLivesNeedsFewRegisters() {
        Function function = Function.kernel("chain");
        var ir = new Builder(function, function.newBlock());
        Instr value = ir.query(Op.LOCAL_ID, 0);
        for (int i = 0; i < 50_000; i++) {
            Block next = function.newBlock();
            ir.jump(next);
            ir.moveTo(next);
            value = ir.op(Op.ADD, value, ir.op(Op.MUL, value, value));
        }
        ir.ret();
        var allocation = new Allocation(function, new OneBank(8));
        assertThat(allocation.registersUsed(0)).isEqualTo(2);
        assertThat(allocation.spills()).isEmpty();
    }

    private static void walk(Function function, Allocation allocation, Random random, int seed) {
        Map<Instr, Object> tokens = new HashMap<>();
        Map<Home, Object> homes = new HashMap<>();
        Block block = function.entry();
        for (int step = 0; step < 100; step++) {
            for (Instr instr : block.body()) {
                for (Instr arg : instr.args()) {
                    if (!arg.isConstant()) {
                        assertThat(homes.get(allocation.home(arg)))
                                .as("seed %d", seed)
                                .isSameAs(tokens.get(arg));
                    }
                }
                if (instr.type() != Type.VOID) {
                    tokens.put(instr, new Object());
                    homes.put(allocation.home(instr), tokens.get(instr));
                }
            }
            if (block.successors().isEmpty()) {
                return;
            }
            Block next =
                    block.successors().get(random.nextInt(block.successors().size()));
            for (Move move : allocation.moves(block, next)) {
                homes.put(move.to(), move.value().isConstant() ? move.value() : homes.get(move.from()));
            }
            Map<Instr, Object> arriving = new HashMap<>();
            for (Instr phi : next.phis()) {
                arriving.put(phi, tokens.getOrDefault(phi.incoming(block), phi.incoming(block)));
            }
            tokens.putAll(arriving);
            block = next;
        }
    }

    private static Function randomFunction(Random random, int slots, int blockCount) {
        Function function = Function.kernel("random");
        var ir = new Builder(function, function.newBlock());
        for (int i = 0; i < slots; i++) {
            ir.set(function.newSlot(Type.I32), ir.query(Op.LOCAL_ID, 0));
        }
        List<Block> blocks = new ArrayList<>();
        for (int i = 0; i <= blockCount; i++) {
            blocks.add(function.newBlock());
        }
        ir.jump(blocks.getFirst());
        for (int i = 0; i < blockCount; i++) {
            ir.moveTo(blocks.get(i));
            int first = random.nextInt(slots);
            int second = random.nextInt(slots);
            Instr a = ir.get(first);
            Instr b = ir.get(second);
            ir.set(first, random.nextBoolean() ? b : ir.op(Op.ADD, a, b));
            ir.set(second, random.nextInt(8) == 0 ? ir.i32(i) : a);
            Instr condition = ir.op(Op.LT_S, a, ir.get(random.nextInt(slots)));
            ir.branch(condition, blocks.get(random.nextInt(blockCount)), blocks.get(i + 1));
        }
        ir.moveTo(blocks.getLast());
        ir.ret();
        PromoteSlots.run(function);
        return function;
    }
}
