package dev.heterodyne.hsail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.core.pass.Optimizer;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsail.brig.BrigWriter;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Statement;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The reader refuses with an offset and a cause, or accepts something that prints, lifts and verifies. */
class DamagedBinaryTest {
    private static final String REFUSAL = "BRIG offset \\d+.*: (?s).+";

    @Test
    void everyTruncationIsRefused() throws Exception {
        byte[] brig = Samples.everything().brig();
        for (int length = 0; length < brig.length; length++) {
            byte[] cut = Arrays.copyOf(brig, length);
            assertThatThrownBy(() -> Disassembler.print(cut))
                    .isInstanceOf(BadCodeException.class)
                    .hasMessageMatching(REFUSAL);
        }
    }

    @Test
    void mutantsAreRefusedOrWellFormed() throws Exception {
        List<byte[]> originals =
                List.of(Samples.everything().brig(), Samples.tangle(1, 2, 3).brig());
        int rounds = Integer.getInteger("mutants", 20_000);
        int accepted = 0;
        for (int seed = 0; seed < rounds; seed++) {
            byte[] mutant = mutate(originals.get(seed % 2), new Random(seed * 0x9e3779b97f4a7c15L));
            try {
                assertThat(Disassembler.print(mutant)).contains("module &");
                accepted++;
                liftIfItLinks(mutant);
            } catch (BadCodeException refusal) {
                assertThat(refusal).as("seed %d", seed).hasMessageMatching(REFUSAL);
            } catch (RuntimeException crash) {
                throw new AssertionError("seed " + seed, crash);
            }
        }
        assertThat(accepted).isBetween(rounds / 100, rounds / 2);
    }

    static void liftIfItLinks(byte[] brig) {
        try {
            Sketch.lift(brig).functions().forEach(Optimizer::run);
        } catch (BadCodeException refusal) {
            assertThat(refusal)
                    .hasMessageMatching(".*(small machine model|no module defines|more than 1 GiB|, and also ).*");
        }
    }

    /** Words copied from elsewhere make references that are plausible, which get further than noise does. */
    static byte[] mutate(byte[] original, Random random) {
        ByteBuffer mutant = ByteBuffer.wrap(original.clone()).order(ByteOrder.LITTLE_ENDIAN);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(original.length);
            int word = at & -4;
            switch (random.nextInt(6)) {
                case 0 -> mutant.put(at, (byte) random.nextInt());
                case 1 -> mutant.put(at, (byte) random.nextInt(18));
                case 2 -> mutant.put(at, (byte) (mutant.get(at) ^ 1 << random.nextInt(8)));
                case 3 -> mutant.putInt(word, mutant.getInt(word) + 4 * (random.nextInt(17) - 8));
                case 4 ->
                    mutant.putInt(word, new int[] {0, -1, -4, Integer.MAX_VALUE, Integer.MIN_VALUE}[random.nextInt(5)]);
                default -> mutant.putInt(word, mutant.getInt(random.nextInt(original.length) & -4));
            }
        }
        return mutant.array();
    }

    @Test
    void sharedEntriesCannotMakeASmallFileHuge() {
        List<Statement> entries = new ArrayList<>();
        entries.add(new Statement.Pragma(Collections.nCopies(1000, new Operand.Text("x"))));
        entries.addAll(Collections.nCopies(1000, new Statement.Pragma(List.of(new Operand.Text("y")))));
        ByteBuffer brig =
                ByteBuffer.wrap(BrigWriter.write(HsailModule.of("&m", entries))).order(ByteOrder.LITTLE_ENDIAN);
        int firstList = brig.getInt(112) + 32 + 20 + 4;
        for (int i = 1; i <= 1000; i++) {
            brig.putInt(firstList + 8 * i, brig.getInt(firstList));
        }
        assertThatThrownBy(() -> Disassembler.print(brig.array())).hasMessageContaining("expand to over 16 times");
    }
}
