package dev.heterodyne.ncube.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.ncube.link.Disassembler;
import dev.heterodyne.ncube.link.Image;
import dev.heterodyne.ncube.node.Node;
import dev.heterodyne.ncube.node.NodeMachine;
import dev.heterodyne.ncube.node.Stop;
import dev.heterodyne.ncube.node.SystemCalls;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeCompilerTest {
    private static final NodeCompiler COMPILER = new NodeCompiler(List.of());

    @TempDir
    Path directory;

    private record Result(String output, String ending) {}

    private static KernelCompiler.Source source(String name, String text) {
        return new KernelCompiler.Source(name, text.replace(" // ", "\n").getBytes(UTF_8));
    }

    private static KernelCompiler.Source resource(String name) throws IOException {
        try (InputStream in = NodeCompilerTest.class.getResourceAsStream(name)) {
            return new KernelCompiler.Source(name, in.readAllBytes());
        }
    }

    private static Image build(KernelCompiler.Source... sources) throws CompileException {
        return COMPILER.build(List.of(sources), List.of()).image();
    }

    private Result onNode(Image image) {
        try (NodeMachine machine = new NodeMachine(image, 1, 64 << 20, Assertions::fail)) {
            return run(machine.newNode(
                    0, List.of("program", directory.resolve("scratch").toString())));
        }
    }

    private static Result run(Node node) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (SystemCalls calls = new SystemCalls(InputStream.nullInputStream(), out, out, 2e7)) {
            Stop stop;
            while ((stop = node.run(1_000_000_000)) == Stop.TRAP) {
                calls.serve(node);
            }
            return new Result(
                    out.toString(UTF_8),
                    stop == Stop.EXITED ? "status " + node.exitStatus() : node.sourceLine() + ": " + node.fault());
        }
    }

    private Result onHost(KernelCompiler.Source source) throws Exception {
        Files.write(directory.resolve("host.c"), source.text());
        Process process = new ProcessBuilder("sh", "-c", "cc -w -fsigned-char host.c -lm -o host && exec ./host")
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        return new Result(new String(process.getInputStream().readAllBytes(), UTF_8), "status " + process.waitFor());
    }

    @ParameterizedTest
    @CsvSource({"language.c, -O2", "language.c, -O0", "library.c, -O2"})
    void aProgramPrintsWhatItPrintsOnTheHost(String name, String flag) throws Exception {
        Image image = COMPILER.build(List.of(resource(name)), List.of(flag)).image();
        assertThat(onNode(Image.read(image.toBytes()))).isEqualTo(onHost(resource(name)));
    }

    @Test
    void mathIsAsNearToTheHostsAsEachFunctionPromises() throws Exception {
        List<String> found = onNode(build(resource("math.c"))).output.lines().toList();
        List<String> expected = onHost(resource("math.c")).output.lines().toList();
        assertThat(found).hasSameSizeAs(expected).hasSizeGreaterThan(1000);
        for (int i = 0; i < found.size(); i++) {
            String[] words = expected.get(i).split(" ", -1);
            long ours = Long.parseUnsignedLong(found.get(i).split(" ", -1)[2], 16);
            long error = Long.parseLong(words[1]);
            assertThat(ours - Long.parseUnsignedLong(words[2], 16))
                    .as("%s on line %d", words[0], i + 1)
                    .isBetween(-error, error);
        }
    }

    @Test
    void assemblyTextGivesTheSameImage() throws Exception {
        KernelCompiler.Source source = source("a.c", """
                #include <stdio.h>
                static const char *words[] = {"a;b", "c"}, **R1 = words + 1;
                int STK[9] = {1};
                int main(int n, char **v) { for (; n < 5; n++) printf("%s %g", *R1--, STK[n] + 0.1); }
                """);
        String text = COMPILER.toAssembly(source, List.of()).assembly();
        assertThat(build(new KernelCompiler.Source("a.s", text.getBytes(UTF_8))).toBytes())
                .isEqualTo(build(source).toBytes());
    }

    @Test
    void filesShareCommonVariablesAndKeepTheirOwnNamesFromTheLibrary() throws CompileException {
        Image image = build(
                source(
                        "a.c",
                        "int shared[2], __put = 5; static int own = 1; // main() { shared[1] = own++; return f(2); }"),
                source(
                        "b.c",
                        "int shared[9]; static int own = 10; // f(n) { printf(\"%d %s\", own++ + shared[1], \"x\"); return n; }"));
        assertThat(onNode(image)).isEqualTo(new Result("11 x", "status 2"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '#include <stdio.h> // int main(int n, char **v) { // puts((char *)n); // return 0; }' | t.c:3: access to address 0x2
            '#include <assert.h> // int main(int n, char **v) { // assert(n == 7); }' | t.c:3: assertion failed: n == 7
            '#include <stdlib.h> // int main() { void *volatile p = malloc(9); free(p); // free(p); }' | t.c:3: a block is freed twice
            'int f(int n) { volatile char a[9999]; return a[n] + f(1) * f(2); } // int main() { return f(0); }' | t.c:1: stack overflow
            """)
    void aFaultNamesTheProgramsLine(String text, String report) throws CompileException {
        assertThat(onNode(build(source("t.c", text))).ending).startsWith(report);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            t.c | int g(void); // int main() { // return g(); } | t.c:3: error: 'g' is used but not defined
            t.c | int f;                                 | the program has no function 'main'
            t.c | int main() { // __asm__("nop"); }      | t.c:2: error: inline assembly is not supported
            t.s | .function main,global // MOVW R1       | t.s:2: error: MOVW takes 2 operands, not 1
            t.s | .function main,global // MOVB #256,R1  | t.s:2: error: '256' does not fit in a byte
            t.s | .function main,global // ADDW R1,#1    | t.s:2: error: the destination of ADDW is a constant
            t.s | .function main,global // JMP away      | t.s:2: error: 'away' is used but not defined
            t.s | NOP                                    | t.s:1: error: a .function or a .variable has to come first
            """)
    void badInputIsRefusedWithItsLine(String name, String text, String message) {
        assertThatThrownBy(() -> build(source(name, text))).hasMessageContaining(message);
    }

    @Test
    void anImageOfTheFirstVersionRunsAndADamagedOneIsRefused() throws Exception {
        byte[] bytes = resource("version1.image").text();
        assertThat(onNode(Image.read(bytes)).ending).isEqualTo("status 6");
        assertThatThrownBy(() -> Image.read(Arrays.copyOf(bytes, bytes.length - 5)))
                .hasMessageContaining("is damaged");
        bytes[8] = 2;
        assertThatThrownBy(() -> Image.read(bytes)).hasMessageContaining("version 2");
    }

    @Test
    void aStencilsInnerLoopIsShortAndAProfileSaysSo() throws CompileException {
        Image image = build(source("t.c", """
                double u[102 * 102], v[102 * 102];
                __attribute__((noinline)) void sweep(int n, double *a, double *b) {
                    for (int i = 1; i < n - 1; i++)
                        for (int j = 1; j < n - 1; j++)
                            b[i * n + j] = (a[(i - 1) * n + j] + a[(i + 1) * n + j] + a[i * n + j - 1] + a[i * n + j + 1]) / 4;
                }
                int main() { sweep(102, u, v); }
                """));
        try (NodeMachine machine = new NodeMachine(image, 1, 16 << 20, Assertions::fail)) {
            machine.count();
            Node node = machine.newNode(0, List.of());
            run(node);
            assertThat(node.retired).isBetween(6L * 100 * 100, 14L * 100 * 100);
            LaunchProfile profile = new LaunchProfile("t.c");
            machine.explain(profile);
            assertThat(profile.at(new Location("t.c", 5)).get(Counter.FLOAT_OPERATIONS))
                    .isEqualTo(4 * 100 * 100);
            assertThat(profile.lines.values().stream()
                            .mapToLong(counts -> counts.get(Counter.CYCLES))
                            .sum())
                    .isEqualTo(node.cycles);
        }
        assertThat(Disassembler.print(image)).contains("CALL sweep", "; t.c:5");
    }
}
