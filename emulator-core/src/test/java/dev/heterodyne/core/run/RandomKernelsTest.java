package dev.heterodyne.core.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.analysis.Loops;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.text.IrParser;
import dev.heterodyne.core.ir.text.IrPrinter;
import dev.heterodyne.core.ir.text.Verifier;
import dev.heterodyne.core.pass.HoistInvariants;
import dev.heterodyne.core.pass.Inliner;
import dev.heterodyne.core.pass.MakeReducible;
import dev.heterodyne.core.pass.Optimizer;
import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The passes, the text format and the thread pool against the plain interpretation of random kernels. */
class RandomKernelsTest {
    private static final int SEEDS = Integer.getInteger("seeds", 150);

    @Test
    void passesKeepResultsAndLeaveWellFormedCode() throws Exception {
        int irreducible = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            KernelCase launch = RandomKernels.generate(seed);
            Verifier.verify(launch.program());
            KernelHarness.Result expected = KernelHarness.runUnoptimised(launch);
            assertThat(KernelHarness.run(launch, Tier.INTERPRETER, 3).differenceFrom(expected))
                    .as("seed %d on three threads", seed)
                    .isEmpty();

            Function kernel = launch.kernel();
            Inliner.run(kernel, callee -> true);
            assertSame(launch, expected, "inlined", seed);
            Optimizer.run(kernel);
            assertSame(launch, expected, "optimised", seed);
            irreducible += isReducible(kernel) ? 0 : 1;
            MakeReducible.run(kernel);
            assertThat(isReducible(kernel)).as("seed %d is reducible", seed).isTrue();
            assertSame(launch, expected, "made reducible", seed);
            HoistInvariants.run(kernel);
            assertSame(launch, expected, "hoisted", seed);
        }
        assertThat(irreducible).isGreaterThan(SEEDS / 30);
    }

    private static void assertSame(KernelCase launch, KernelHarness.Result expected, String stage, int seed)
            throws Exception {
        Verifier.verify(launch.program());
        assertThat(KernelHarness.runUnoptimised(launch).differenceFrom(expected))
                .as("seed %d, %s", seed, stage)
                .isEmpty();
    }

    private static boolean isReducible(Function function) {
        Cfg cfg = new Cfg(function);
        return new Loops(cfg, new Dominators(cfg)).isReducible();
    }

    @Test
    void printedProgramsReadBackAndRunTheSame() throws Exception {
        for (int seed = 0; seed < SEEDS / 4; seed++) {
            KernelCase launch = RandomKernels.generate(seed);
            if (seed % 2 == 0) {
                Optimizer.run(launch.kernel());
            }
            String text = IrPrinter.print(launch.program());
            KernelCase reread = new KernelCase(IrParser.parse(text), launch.grid(), launch.arguments());
            assertThat(IrPrinter.print(reread.program())).as("seed %d", seed).isEqualTo(text);
            assertThat(KernelHarness.runUnoptimised(reread))
                    .as("seed %d", seed)
                    .isEqualTo(KernelHarness.runUnoptimised(launch));
        }
    }

    @Test
    void theKernelsUseEveryOperationThatCanRunToAnEnd() {
        // A count needs a meter, as a probe needs a tool. CountersTest holds the tiers to one another on it.
        Set<Op> unused =
                EnumSet.complementOf(EnumSet.of(Op.CONST, Op.PARAM, Op.PHI, Op.TRAP, Op.LIFETIME, Op.PROBE, Op.COUNT));
        for (int seed = 0; seed < 60; seed++) {
            for (Block block : RandomKernels.generate(seed).kernel().blocks()) {
                block.body().forEach(instr -> unused.remove(instr.op()));
            }
        }
        // These are resolved before anything runs.
        unused.removeIf(Op::isAboutFlatAddress);
        assertThat(unused).isEmpty();
    }
}
