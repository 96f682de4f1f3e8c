package dev.heterodyne.parallelizer.offload;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded random nests must give what gcc's build of them gives. The arithmetic is unsigned, and so exact in any order. */
class RandomProgramTest {
    private static final int FUNCTIONS = Integer.getInteger("functions", 16);
    private static final int SEED = Integer.getInteger("seed", 1);
    private static final List<String> INDICES = List.of("i", "j", "k");

    private final Random random = new Random(SEED);

    @Test
    void resultsStayTheSame(@TempDir Path temporary) throws Exception {
        var text = new StringBuilder("""
                #include <stdio.h>
                typedef unsigned long word;
                static struct { word a[600], b[600], c[600], m[100][100]; } all;
                static word w[100][100];
                static int p[300];
                static void show(int function) {
                    word digest = 0, *next = all.a;
                    for (int n = 0; n < 11800; n++) digest = digest * 31 + next[n] + w[n / 118][n % 100], next[n] = digest >> 9;
                    for (int n = 0; n < 300; n++) digest = digest * 31 + 1, p[n] = (digest >> 20) % 9;
                    printf("f%d %lx\\n", function, digest);
                }
                """);
        var calls = new StringBuilder("int main(void) {\nshow(-1);\n");
        for (int f = 0; f < FUNCTIONS; f++) {
            text.append("void f" + f + "(word *a, word *b, word *c, word m[][100], int n) {\n");
            text.append("int i = 0, j = 0, k = 0, q = 0; word s = 1, t = 2, u[100] = {0};\n");
            text.append(loop(0)).append(random.nextInt(3) == 0 ? loop(0) : "");
            text.append("printf(\"%lx\\n\", (word) s + " + pick("0", "0", "0", "t", "q", "i", "j + k", "u[42]")
                    + ");\n}\n");
            String b = random.nextInt(8) == 0 ? "all.a + " + (98 + random.nextInt(5)) : "all.b + 100";
            calls.append("f" + f + "(all.a + 100, " + b + ", all.c + 100, all.m, " + pick("9", "9", "10", "1")
                    + "); show(" + f + ");\n");
        }
        Path directory = Path.of(System.getProperty("keep", temporary.toString()));
        Path source = Files.writeString(
                directory.resolve("random.c"), text.append(calls).append("}\n"));
        Compiled program = Compiled.of(source, directory, "-DHD_FEWEST_ELEMENTS=0");
        assertThat(program.actual().lines().toList())
                .as("seed %d", SEED)
                .isEqualTo(program.expected().lines().toList());
        assertThat(IntStream.range(0, FUNCTIONS)
                        .filter(f -> program.trace().stream().anyMatch(event -> event.startsWith("f" + f + "_"))))
                .hasSizeGreaterThan(FUNCTIONS / 4);
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String index(int depth) {
        return INDICES.get(random.nextBoolean() ? depth - 1 : random.nextInt(depth));
    }

    private String loop(int depth) {
        String i = INDICES.get(depth);
        String low = depth > 0 && random.nextInt(4) == 0 ? index(depth) + pick("", " + 1") : pick("0", "0", "1");
        String high = depth > 0 && random.nextInt(4) == 0 ? index(depth) : pick("n", "n", "n - 1", "9");
        String header = random.nextInt(6) == 0
                ? i + " = " + high + "; " + i + " >= " + low + "; " + i + "--"
                : i + " = " + low + "; " + i + " < " + high + "; " + i + pick("++", "++", "++", "++", " += 2");
        var body = new StringBuilder();
        for (int count = 1 + random.nextInt(4) / 2 + random.nextInt(4) / 3; count > 0; count--) {
            body.append(random.nextInt(2 + 3 * depth) == 0 && depth < 2 ? loop(depth + 1) : statement(depth + 1));
        }
        return "for (" + header + ") {\n" + body + "}\n";
    }

    private String statement(int depth) {
        String value =
                element(depth) + pick(" * 3 + ", " + ", " ^ ") + (random.nextBoolean() ? element(depth) : index(depth));
        return switch (random.nextInt(16)) {
            case 0 -> "s += " + value + ";\n";
            case 1 -> "t = " + value + "; " + element(depth) + " += t;\n";
            case 2 ->
                pick("t = " + value, element(depth) + " ^= t", "if (" + element(depth) + " > s) s = " + element(depth))
                        + ";\n";
            case 3 ->
                pick("if (q < 150) q++", "q = " + index(depth) + " + 1", "q = p[" + index(depth) + " + 9]")
                        + "; c[q] += " + value + ";\n";
            case 4 ->
                "if (" + condition(depth) + ") { " + statement(depth) + "}"
                        + (random.nextBoolean() ? "\n" : " else { " + statement(depth) + "}\n");
            case 5 -> "if (" + condition(depth) + ") " + pick("continue", "continue", "break") + ";\n";
            default -> element(depth) + pick(" = ", " += ") + value + ";\n";
        };
    }

    private String condition(int depth) {
        return pick(
                index(depth) + " > 2",
                index(depth) + " != " + index(depth),
                element(depth) + " & 4",
                index(depth) + " % 2");
    }

    private String element(int depth) {
        return switch (random.nextInt(12)) {
            case 0, 1, 2, 3 -> pick("m", "m", "w") + "[40 + " + subscript(depth) + "][40 + " + subscript(depth) + "]";
            case 4 -> "u[40 + " + subscript(depth) + "]";
            case 5 -> pick("a", "b") + "[" + index(depth) + " * n + " + subscript(depth) + "]";
            default -> pick("a", "b", "c") + "[" + pick("", "20 + ") + subscript(depth) + "]";
        };
    }

    private String subscript(int depth) {
        String i = index(depth);
        return pick(
                i,
                i,
                i,
                i,
                i,
                i,
                i + " - 1",
                i + " + 1",
                "2 * " + i,
                "n - " + i,
                "3",
                i + " + " + index(depth),
                i + " / 2",
                "p[" + i + " + 9]");
    }
}
