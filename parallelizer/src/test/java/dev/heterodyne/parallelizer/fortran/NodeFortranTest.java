package dev.heterodyne.parallelizer.fortran;

import static dev.heterodyne.parallelizer.fortran.Samples.columns;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.ncube.link.Image;
import dev.heterodyne.ncube.node.Node;
import dev.heterodyne.ncube.node.NodeMachine;
import dev.heterodyne.ncube.node.Stop;
import dev.heterodyne.ncube.node.SystemCalls;
import dev.heterodyne.ncube.toolchain.NodeCompiler;
import dev.heterodyne.parallelizer.fortran.c.NodeFortran;
import dev.heterodyne.parallelizer.fortran.print.Printer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class NodeFortranTest {
    private static final NodeCompiler COMPILER = new NodeCompiler(List.of(NodeFortran.library()));
    private static final long MOST_CYCLES = 1_000_000_000;

    @TempDir
    Path directory;

    /** After a fault, the status is -1 and the errors give its line. */
    private record Result(int status, String output, String errors, long instructions) {}

    private Image build(String source) throws Exception {
        Path file = Files.writeString(directory.resolve("t.f"), source, ISO_8859_1);
        NodeCompiler.Result result =
                COMPILER.build(List.of(NodeFortran.toC(List.of(file), List.of(), false)), List.of());
        assertThat(result.log()).isEmpty();
        return result.image();
    }

    private static Result run(Image image, String input) throws Exception {
        var output = new ByteArrayOutputStream();
        var errors = new ByteArrayOutputStream();
        try (var machine = new NodeMachine(image, 1, 64 << 20, Assertions::fail);
                var system =
                        new SystemCalls(new ByteArrayInputStream(input.getBytes(ISO_8859_1)), output, errors, 2e7)) {
            Node node = machine.newNode(0, List.of("t.f"));
            Stop stop;
            while ((stop = node.run(MOST_CYCLES)) == Stop.TRAP) {
                system.serve(node);
            }
            return stop == Stop.EXITED
                    ? new Result(
                            node.exitStatus(), output.toString(ISO_8859_1), errors.toString(ISO_8859_1), node.retired)
                    : new Result(-1, "", stop + " in line " + node.sourceLine().line(), node.retired);
        }
    }

    @ParameterizedTest
    @FieldSource("dev.heterodyne.parallelizer.fortran.Samples#NAMES")
    void aSampleDoesWhatItDoesUnderGfortranOnANodeAndWhenPrinted(String name) throws Exception {
        String source = Samples.text(name);
        String input = name.equals("files") ? directory + "\n" : "3 1.5,\n 2.5\n3.5 ignored\r\nwhole line\r\n5 6";
        Gfortran.Run expected = Gfortran.run(directory, source, input);
        assertThat(expected.output()).isNotEmpty();
        Result ours = run(build(source), input);
        assertThat(ours.output()).isEqualTo(expected.output());
        assertThat(ours.status()).isEqualTo(expected.status());
        assertThat(Gfortran.run(directory, Printer.print(Samples.read(source)), input))
                .isEqualTo(expected);
    }

    @Test
    void aFailureNamesItsLineAndCause() throws Exception {
        Image image = build(columns("ALLOCATABLE A(:) | READ *, I | IF (I == 1) PRINT '(I3)', 1.5"
                + " | IF (I == 2) OPEN (7, FILE='/absent/x', STATUS='OLD') | IF (I == 3) DEALLOCATE (A)"
                + " | IF (I == 4) ALLOCATE (A(10**9)) | IF (I == 5) GO TO I | PRINT *, 7/I | END"));
        Map.of(
                        "", "t.f:2: end of file (unit 5)",
                        "1x", "t.f:2: this is not an integer in range: 1x",
                        "2147483648", "t.f:2: this is not an integer in range",
                        "1", "t.f:3: an item's type does not go with its descriptor, I",
                        "2", "t.f:4: cannot open /absent/x",
                        "3", "t.f:5: A is not allocated",
                        "4", "t.f:6: there is not enough memory",
                        "5", "t.f:7: the variable holds no label",
                        "0", "FAULT in line 8")
                .forEach((input, message) -> {
                    Result result = Assertions.assertDoesNotThrow(() -> run(image, input));
                    assertThat(result.errors()).contains(message);
                    assertThat(result.status()).isNotZero();
                });
    }

    @Test
    void aJacobiSweepTakesAtMostTwentyInstructionsAPoint() throws Exception {
        Image image = build(columns("REAL*8 A(66,66), B(66,66) | READ *, K, A(2,2) | DO 1 L = 1, K | DO 2 J = 2, 65"
                + " | DO 2 I = 2, 65 | 2 B(I,J) = (A(I-1,J) + A(I+1,J) + A(I,J-1) + A(I,J+1))/4"
                + " | DO 1 J = 2, 65 | DO 1 I = 2, 65 | 1 A(I,J) = B(I,J) | IF (A(2,K) < 0) STOP 1 | END"));
        long sweep = run(image, "3 1").instructions() - run(image, "2 1").instructions();
        assertThat(sweep / (64.0 * 64)).isBetween(6.0, 20.0);
    }
}
