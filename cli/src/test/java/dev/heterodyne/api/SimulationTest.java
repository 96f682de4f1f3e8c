package dev.heterodyne.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
    @TempDir
    static Path directory;

    @BeforeAll
    static void writeKernel() throws IOException {
        Files.writeString(directory.resolve("add.cl"), """
                kernel void add(global short *a, short n) { a[get_global_id(0)] += n; }
                typedef struct { int a; } Box;
                kernel void box(global Box *b, local int *l) { l[0] = 1; b->a = l[b->a]; }
                """);
    }

    private static String simulate(String text) throws IOException {
        var output = new ByteArrayOutputStream();
        try (Emulator emulator = Emulator.builder()
                .cache(directory.resolve("cache"))
                .output(new PrintStream(output, false, UTF_8))
                .open()) {
            emulator.simulate(Files.writeString(directory.resolve("t.sim"), text));
        }
        return output.toString(UTF_8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "add.cl\nadd\n2 1 1\n1 1 1\n<size=4 dump>\n1 2\n<size=2 fill=-5>\n",
                "\uFEFFadd.cl\r\n\r\nadd\r\n2\t1\t1\r\n1 1 1\r\n<size=4 dump>\r\n1 2\r\n<size=2> -5",
                "# é\radd.cl# c\radd 2 1 1 2 1 1\r< SIZE=4 Short DUMP # c\r range=1:1:2 ><size=2 hex>-0x5"
            })
    void aFileMeansTheSameHoweverItWasSaved(String text) throws IOException {
        assertThat(simulate(text)).isEqualTo("\nArgument 'a': 4 bytes\n  a[0] = -4\n  a[1] = -3\n\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                                                | 1: the file ends before the program's path
            ~absent.cl add                                    | 2: expected the path of a program
            add.cl~sub                                        | 2: the program has no kernel 'sub'; it has add, box
            add.cl add~2 1~                                   | 2: the file ends before a global size
            add.cl add~2 1 1~0 1 1                            | 3: expected a local size from 1
            add.cl add~3 1 1~2 1 1                            | 3: the local size 2 does not divide the global size 3
            add.cl add 2048 1 1 2048 1 1 <null> <size=2> 1    | 1: a work-group of [2048, 1, 1] exceeds
            add.cl add @~1 2                                  | 2: expected the <...> header of argument 'a', found '1'
            add.cl add @~<size=4 fill=0                       | 2: the file ends before the '>' of argument 'a'
            add.cl add @~<size=4 dmup>                        | 2: expected size=
            add.cl add @~<fill=0>                             | 2: argument 'a': the header needs either size=
            add.cl add @~<size=4 size=4>                      | 2: argument 'a': the header has 'size' twice
            add.cl add @~<size=4 fill=0 noinit>               | 2: argument 'a': 'fill', 'range' and 'noinit' exclude
            add.cl add @~<size=3 fill=0>                      | 2: argument 'a': the size 3 is not a whole number
            add.cl add @~<size=99999999999999 fill=0>         | 2: argument 'a': a buffer on this device holds 1 to
            add.cl add @~<size=4 range=1:1:9>                 | 2: argument 'a': the 2 values of the range end at 2
            add.cl add @~<size=4>~1~32768                     | 4: expected a value of type short for argument 'a'
            add.cl add @~<size=4> 1~<size=2> 1                | 3: expected a value of type short for argument 'a'
            add.cl add @~<size=4 float fill=1f>               | 2: expected a value of type float
            add.cl add @ <null>~<size=4 fill=1>               | 2: argument 'n': a short has 2 bytes, not 4
            add.cl add @ <null>~<size=2 dump> 1               | 2: argument 'n': 'dump' is only for global
            add.cl add @ <null> <size=2> 1~2                  | 2: expected the end of the file
            add.cl box @~<size=4 fill=0>                      | 2: argument 'b': the header must name an element type
            add.cl box @ <null> <size=99999999>               | 1: kernel box needs 99999999 bytes of local memory
            """)
    void aDamagedFileGivesItsLineAndTheCause(String text, String message) {
        assertThatThrownBy(() -> simulate(text.replace("@", "1 1 1 1 1 1").replace('~', '\n')))
                .isInstanceOf(EmulatorException.class)
                .hasMessageContaining("t.sim:" + message);
    }
}
