package dev.heterodyne.pacdsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.core.run.Tier;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.memory.Region;
import dev.heterodyne.pacdsp.image.Image;
import dev.heterodyne.pacdsp.image.ImageReader;
import dev.heterodyne.pacdsp.image.ImageWriter;
import dev.heterodyne.pacdsp.text.Assembler;
import dev.heterodyne.pacdsp.text.Disassembler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Random programs. {@code -Dprograms=N} runs more of them. */
class RandomPacketsTest {
    private static final int PROGRAMS = Integer.getInteger("programs", 16);

    @Test
    void translatedCodeAgreesWithThePacketInterpreter() throws Exception {
        var board = new Board();
        Region data = board.words(new int[RandomProgram.WORDS]);
        for (int seed = 0; seed < PROGRAMS; seed++) {
            Image image = RandomProgram.of(seed);
            assertThat(outcome(board, Tier.SCALAR, image, data, seed))
                    .as("seed %d", seed)
                    .containsExactlyElementsOf(outcome(board, Tier.INTERPRETER, image, data, seed));
        }
    }

    /** Memory, registers, cycles, every count of every line, and the refused accesses. */
    private static List<Object> outcome(Board board, Tier tier, Image image, Region data, int seed) throws Exception {
        Board.fill(data, new Random(seed).ints(RandomProgram.WORDS).toArray());
        board.tier = tier;
        board.faults.clear();
        board.run(image, 3, 1, data);
        List<Object> outcome = new ArrayList<>(
                List.of(Arrays.toString(Board.wordsOf(data)), board.profile.cycles, List.copyOf(board.faults)));
        board.profile.lines.entrySet().stream()
                .map(line -> line.getKey() + " "
                        + Arrays.stream(Counter.values())
                                .map(line.getValue()::get)
                                .toList())
                .sorted()
                .forEach(outcome::add);
        return outcome;
    }

    @Test
    void imagesSurviveDisassembly() throws Exception {
        for (int seed = 0; seed < PROGRAMS / 4; seed++) {
            Image image = RandomProgram.of(seed);
            byte[] binary = ImageWriter.write(image);
            assertThat(ImageReader.read(binary).packets()).isEqualTo(image.packets());
            String text = Disassembler.print(ImageReader.read(binary));
            assertThat(ImageWriter.write(Assembler.assemble("again.s", text)))
                    .as("seed %d", seed)
                    .isEqualTo(binary);
        }
    }
}
