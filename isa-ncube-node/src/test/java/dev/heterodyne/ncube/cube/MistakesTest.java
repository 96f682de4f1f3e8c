package dev.heterodyne.ncube.cube;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.ncube.link.Image;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MistakesTest {
    private static Image image;
    private static List<String> source;

    @BeforeAll
    static void build() throws Exception {
        image = Runs.compile(Runs.PROGRAMS.resolve("mistakes.c"));
        source = Files.readAllLines(Runs.PROGRAMS.resolve("mistakes.c"));
    }

    /** Replaces each #name with the line that has that comment. */
    private static String[] placed(String parts) {
        String text = Pattern.compile("#(\\w+)")
                .matcher(parts)
                .replaceAll(name -> "mistakes.c:"
                        + IntStream.rangeClosed(1, source.size())
                                .filter(line -> source.get(line - 1).endsWith("/* " + name.group(1) + " */"))
                                .findFirst()
                                .orElseThrow());
        return text.split(" ~ ", -1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            circle     | 1  | deadlock: 4 of 4 ~ node 0 -> node 1 -> node 2 -> node 3 -> node 0 ~ node 3 waits in MPI_Recv at #circle for a message with tag 5 from node 0
            unsafe     | 1  | node 0 -> node 1 -> node 0 ~ node 1 waits in MPI_Send at #unsafe for node 0 to receive 100000 bytes
            tag        | 1  | MPI_Probe at #tag3 for a message with tag 3 from node 1 (which has ended ~ not asked for 4 bytes with tag 4 ~ #tag4
            quit       | 7  | deadlock: 3 of 4 ~ MPI_Barrier at #quit for a message from node 2 (which has ended with status 7)
            kinds      | 1  | mismatched collectives ~ node 0 calls MPI_Barrier at #barrier ~ calls MPI_Bcast at #bcast
            roots      | 1  | mismatched collectives ~ with root 0 ~ node 3 calls MPI_Bcast at #roots with root 1
            counts     | 1  | mismatched collectives ~ with 4 bytes ~ node 3 calls MPI_Allreduce at #counts with 8 bytes
            operations | 1  | mismatched collectives ~ another operation
            truncated  | 1  | node 1 has room for 8 bytes in MPI_Recv at #short ~ 12 bytes with tag 0 from node 0 to node 1, sent in MPI_Send at #long
            unreceived | 1  | 1 unreceived message ~ 10 bytes with type 9 from node 3 to node 0, sent in nwrite at #unreceived
            flood      | 1  | message buffer exhausted ~ of node 0 ~ 167 unreceived messages ~ #flood
            fault      | 1  | node 2 at #fault: ~ null pointer
            buffer     | 1  | node 2 in MPI_Send at #buffer: ~ null pointer
            rank       | 1  | node 0 in MPI_Send at #rank: the destination is 4, and the ranks are 0 to 3
            handle     | 1  | node 0 in MPI_Send at #handle: the datatype is not valid
            early      | 1  | node 0 in MPI_Comm_rank at #early: MPI_Init has not been called
            abort      | 42 | node 1 in MPI_Abort at #abort
            """)
    void aReportSaysWhoWhereAndWhy(String mistake, int status, String parts) {
        Outcome outcome =
                Runs.run(image, Runs.model(4, "hypercube"), 1, mistake).outcome();
        assertThat(outcome.report()).contains(placed(parts));
        assertThat(outcome.status()).isEqualTo(status);
    }

    @Test
    void theReportOfALargeDeadlockIsShort() {
        String report = Runs.run(image, Runs.model(256, "hypercube"), 1, "circle")
                .outcome()
                .report();
        assertThat(report).contains(placed("256 of 256 ~ and 240 more nodes waiting in MPI_Recv at #circle"));
        assertThat(report.lines()).hasSizeLessThan(20);
    }

    @Test
    void aTimeoutSaysWhoWasRunning() {
        var cube = new AtomicReference<Cube>();
        var stopAtOutput = new OutputStream() {
            @Override
            public void write(int ignored) {
                cube.get().timeOut();
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                write(0);
            }
        };
        CubeModel model = Runs.model(2, "hypercube");
        try (LocalNodes nodes = Runs.load(image, model, 1, stopAtOutput, "spin")) {
            cube.set(new Cube(model, nodes, null));
            Outcome outcome = cube.get().run();
            assertThat(outcome.report()).contains("timeout", "node 0 runs at mistakes.c:");
            assertThat(outcome.status()).isEqualTo(124);
        }
    }
}
