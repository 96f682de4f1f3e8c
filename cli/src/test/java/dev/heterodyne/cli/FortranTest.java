package dev.heterodyne.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.parallelizer.Result;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class FortranTest extends Sandbox {
    @Test
    void severalFilesWithCAndMpiRunOnTheCube() throws Exception {
        Files.createDirectory(directory.resolve("inc"));
        write("inc/base.inc", "\tPARAMETER (IBASE = 10)\r\n");
        write("main.f", """
                \tINCLUDE 'mpif.h'
                \tCOMMON /PLACE/ ME
                \tCALL MPI_INIT(IERR)
                \tCALL MPI_COMM_RANK(MPI_COMM_WORLD, ME, IERR)
                \tK = ISHARE()
                \tCALL MPI_ALLREDUCE(MPI_IN_PLACE, K, 1, MPI_INTEGER, MPI_SUM,
                \t1 MPI_COMM_WORLD, IERR)
                \tIF (ME .EQ. 0) PRINT '(I0)', K
                \tCALL MPI_FINALIZE(IERR)
                \tEND
                """);
        write("SHARE.FOR", """
                \tFUNCTION ISHARE()
                \tINCLUDE 'base.inc'
                \tCOMMON /PLACE/ ME
                \tISHARE = IBASE + ISQUARE(ME)
                \tEND
                """);
        write("square.c", "int isquare_(int *i) { return *i * *i; }\n");
        assertThat(heterodyne(
                        "compile",
                        "--target",
                        "ncube",
                        "--build-options=-Iinc",
                        "-o",
                        "p",
                        "main.f",
                        "SHARE.FOR",
                        "square.c"))
                .isEqualTo(Result.printing(""));
        assertThat(heterodyne("run", "--nodes", "4", "--", "./p")).isEqualTo(Result.printing("54\n"));
    }
}
