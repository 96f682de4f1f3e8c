package dev.heterodyne.parallelizer.spmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.parallelizer.ParallelizeException;
import dev.heterodyne.parallelizer.Request;
import dev.heterodyne.parallelizer.Result;
import dev.heterodyne.parallelizer.spmd.plan.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FortranParallelizerTest {
    private static final Path EXAMPLES = Path.of(System.getProperty("heterodyne.root"), "examples/fortran");

    @TempDir
    Path directory;

    private Parallelized hpf(String lines) throws IOException {
        return Parallelized.of(Parallelized.write(directory, lines), Request.Output.HPF, Options.DEFAULT);
    }

    private Parallelized spmd(String lines, Options options) throws IOException {
        return Parallelized.of(Parallelized.write(directory, lines), Request.Output.SPMD, options);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "jacobi; DISTRIBUTE U(*,BLOCK); HPF_SHIFT_R8(U",
                "matmul; DISTRIBUTE A(BLOCK,BLOCK); HPF_FETCH_R8(A",
                "lu; DISTRIBUTE A(*,CYCLIC); HPF_GATHER_R8(A",
                "adi; DISTRIBUTE X(*,BLOCK); HPF_AWAIT_R8(X",
                "sparse; DISTRIBUTE VALUE(*,BLOCK); HPF_EXECUTE_R8(X"
            })
    void takesAnExampleThroughHpf(String name, String distribution, String transfer) throws IOException {
        Parallelized hpf = Parallelized.of(EXAMPLES.resolve(name + ".f"), Request.Output.HPF, Options.DEFAULT);
        assertThat(hpf.mappings()).first().isEqualTo(distribution);
        Path edited = Files.writeString(directory.resolve("hpf.f"), hpf.program());
        assertThat(Parallelized.of(edited, Request.Output.SPMD, Options.DEFAULT).own())
                .contains(transfer, "ALLOCATE")
                .doesNotContain("HPF_KEEP");
    }

    @Test
    void redistributesBetweenPhasesThatPullDifferentWays() throws IOException {
        assertThat(hpf("""
                                PARAMETER (N = 512)
                                REAL A(N,N)
                                READ *, A
                                DO J = 1, N
                                DO K = 1, 50
                                DO I = 1, N
                                A(I,J) = A(I,J) + A(N+1-I,J)
                                END DO
                                END DO
                                END DO
                                DO I = 1, N
                                DO K = 1, 50
                                DO J = 1, N
                                A(I,J) = A(I,J) + A(I,N+1-J)
                                END DO
                                END DO
                                END DO
                                PRINT *, A(1,1)
                                END""").mappings()).contains("DYNAMIC A", "REDISTRIBUTE A(BLOCK,*)", "REDISTRIBUTE A(*,BLOCK)");
    }

    @Test
    void judgesLoopsByWhatTheirCalleesAndAliasesDo() throws IOException {
        Parallelized result = hpf("""
                SUBROUTINE LOOPS(A, M, N)
                REAL A(N), M(N,N), E(11), F(10)
                EQUIVALENCE (E(2), F(1))
                COMMON /C/ TOTAL
                DO I = 1, N
                CALL BUMP(A, I)
                END DO
                DO I = 2, N
                CALL PULL(A, I)
                END DO
                DO J = 1, N
                CALL SCAN(M(1,J), N)
                END DO
                DO I = 1, N
                A(I) = TALLY(A(I))
                END DO
                DO I = 1, 10
                F(I) = E(I)
                END DO
                DO I = 1, N
                PRINT *, A(I)
                END DO
                END
                SUBROUTINE BUMP(X, K)
                REAL X(*)
                X(K) = X(K) + 1
                END
                SUBROUTINE PULL(X, K)
                REAL X(*)
                X(K) = X(K-1)**2
                END
                SUBROUTINE SCAN(X, N)
                REAL X(N)
                DO 1 I = 2, N
                1 X(I) = X(I-1)**2
                END
                FUNCTION TALLY(X)
                COMMON /C/ SUM
                SUM = SUM * X + 1
                TALLY = SUM
                END""");
        assertThat(result.loops())
                .extracting(Result.LoopReport::parallel)
                .containsExactly(true, false, true, false, false, false, false);
        assertThat(result.loops().get(5).reason()).contains("I/O");
    }

    @Test
    void promisesOnlyWhatHpfCanSay() throws IOException {
        assertThat(hpf("""
                                SUBROUTINE S(A, N, TOTAL, LAST)
                                REAL A(N)
                                DO I = 1, N
                                T = A(I)**2
                                TOTAL = TOTAL + T
                                END DO
                                DO I = 1, N
                                LAST = A(I)
                                A(I) = LAST
                                END DO
                                END""").directives()).containsExactly("INDEPENDENT, NEW(T), REDUCTION(TOTAL)");
    }

    @Test
    void coalescesTheReferencesToAnArray() throws IOException {
        String source = """
                REAL A(100), B(100)
                !HPF$ DISTRIBUTE (BLOCK) :: A, B
                DO I = 3, 98
                A(I) = B(I-2) + B(I-1) + B(I+1)
                END DO
                END""";
        assertThat(spmd(source, Options.DEFAULT).own())
                .containsOnlyOnce("HPF_SHIFT_R4")
                .contains("HPF_SHIFT_R4(B, 1, 1, 2, 1)");
        assertThat(spmd(source, new Options(16, true, false, false)).own().split("HPF_SHIFT_R4", -1))
                .hasSize(4);
    }

    @Test
    void saysWhyAnArrayIsNotDistributed() throws IOException {
        assertThat(spmd("""
                                REAL A(100), B(100)
                                EQUIVALENCE (A, B)
                                !HPF$ DISTRIBUTE A(BLOCK)
                                A(1) = 0
                                END""", Options.DEFAULT).own())
                .contains("A is not distributed: it is in an EQUIVALENCE")
                .doesNotContain("ALLOCATE");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "X = 1|CALL ELSEWHERE(X)|END; 2: the source of ELSEWHERE is not in this file",
                "SUBROUTINE S|END; 1: a node program needs a main program",
                "X = 1|HPF_ME = 1|END; 2: the node program needs the names that start with HPF_",
                "X = 1|PAUSE|END; 2: PAUSE cannot be used",
                "CALL S|END|SUBROUTINE S|CALL T|END|SUBROUTINE T|CALL S|END; 7: S calls itself",
                "REAL A(9), B(9)|!HPF$ DISTRIBUTE A(BLOCK)|!HPF$ ALIGN B(I) WITH A(I+1)|END; 3: B reaches beyond A"
            })
    void refuses(String lines, String message) {
        assertThatThrownBy(() -> spmd(lines.replace('|', '\n'), Options.DEFAULT))
                .isInstanceOf(ParallelizeException.class)
                .hasMessageContaining("source.f:" + message);
    }
}
