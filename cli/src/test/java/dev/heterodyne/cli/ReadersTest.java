package dev.heterodyne.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.heterodyne.api.EmulatorException;
import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.parallelizer.ParallelizeException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every reader of text must stand. {@code -Dmutants} makes the fuzzing longer. */
class ReadersTest {
    private static final Pattern TOKEN = Pattern.compile("(?s)\\w+|[ \\t]+|.");
    private static final List<String> ODD = List.of(
            "0", "-1", "65536", "2147483648", "4294967296", "99999999999999999999", "\"", "'", "(", "{", "\0", "é");

    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "LLVM")
    void aFileAsAnEditorSavesItReadsAsACleanOne(TextReader reader) throws Exception {
        String clean = reader.samples().getFirst();
        String expected = reader.read(Files.writeString(directory.resolve(reader.fileName), clean));
        Path file = Files.createDirectory(directory.resolve("my files")).resolve(reader.fileName);
        String commented = clean + reader.comment + " déjà vu\n\n";
        assertThat(reader.read(Files.writeString(file, "\uFEFF" + commented.replace("\n", "\r\n"))))
                .isEqualTo(expected);
        assertThat(reader.read(Files.writeString(file, commented, StandardCharsets.ISO_8859_1)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @EnumSource
    void aMutantIsReadOrRefused(TextReader reader) throws Exception {
        List<List<String>> samples = reader.samples().stream()
                .map(sample ->
                        TOKEN.matcher(sample).results().map(MatchResult::group).toList())
                .toList();

        int rounds = Integer.getInteger("mutants", 30);
        int refused = 0;
        for (int seed = 0; seed < rounds; seed++) {
            String mutant = mutate(samples.get(seed % samples.size()), new Random(seed * 0x9e3779b97f4a7c15L));
            Path file = Files.writeString(directory.resolve(reader.fileName), mutant);
            Throwable thrown = catchThrowable(() -> reader.read(file));
            if (thrown != null) {
                assertThat(thrown)
                        .as("seed %d", seed)
                        .isInstanceOfAny(
                                CompileException.class,
                                BadCodeException.class,
                                ParallelizeException.class,
                                EmulatorException.class);
                refused++;
            }
        }
        assertThat(refused).isBetween(1, rounds - 1);
    }

    /** Now and then a stretch is repeated thousands of times, which makes long lists and deep nests. */
    private static String mutate(List<String> original, Random random) {
        List<String> tokens = new ArrayList<>(original);
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            int at = random.nextInt(tokens.size() - 12);
            String other = original.get(random.nextInt(original.size()));
            String stretch = String.join("", original.subList(at, at + 1 + random.nextInt(12)));
            tokens.set(
                    at,
                    switch (random.nextInt(13) / 2) {
                        case 0 -> "";
                        case 1, 2 -> other;
                        case 3 -> stretch + tokens.get(at);
                        case 4, 5 -> ODD.get(random.nextInt(ODD.size()));
                        default -> stretch.repeat(5000) + tokens.get(at);
                    });
        }
        return String.join("", tokens);
    }
}
