package dev.heterodyne.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.parallelizer.Result;
import org.junit.jupiter.api.Test;

/** The {@code profile} and {@code sweep} commands. */
class ProfileTest extends Sandbox {
    private String query(String filter, String file) throws Exception {
        return execute("jq", "-c", filter, file).out().strip();
    }

    @Test
    void eventsHaveModelledTimesAndAKilledProgramStillLeavesItsReport() throws Exception {
        requireTool("jq");
        assertThat(execute(
                        "cc",
                        "-Wall",
                        "-Werror",
                        "-o",
                        "timed",
                        CHECKOUT.resolve("cli/src/test/c/icd/timed.c").toString(),
                        "-lOpenCL"))
                .isEqualTo(Result.printing(""));
        Result result = heterodyne("profile", "-o", "out", "--json", "out.json", "--", "./timed");
        assertThat(result.status()).isEqualTo(128 + 9);
        assertThat(result.err()).contains("twice on hsail takes", "the report is out/index.html");

        // The copy takes 1 us and then 1 ns for 16 bytes. At 1 GHz a cycle is a nanosecond.
        long cycles = Long.parseLong(query(".kernels[0].cycles", "out.json"));
        assertThat(result.out()).isEqualTo("0 0 2000\n0 2000 " + (2000 + cycles) + "\n");
        assertThat(query(
                        "[.version, .exitStatus, .copiedBytes, (.kernels[] | .name, .device, .launches, .counters.globalBytes)]",
                        "out.json"))
                .isEqualTo("[1,137,16000,\"twice\",\"hsail\",1,32000]");
        assertThat(query("[.traceEvents[] | select(.ph == \"X\") | [.name, .ts]]", "out/trace.json"))
                .isEqualTo("[[\"clEnqueueWriteBuffer\",0],[\"twice\",2],[\"twice\",2]]");
        assertThat(directory.resolve("out/index.html")).content().contains("a[get_global_id(0)] *= 2");
    }

    @Test
    void aSweepComparesEachValueWithTheFirst() throws Exception {
        requireTool("jq");
        write("k.cl", SQUARES);
        write("k.sim", "k.cl k 64 1 1 64 1 1 <size=256 fill=0>\n");
        Result result = heterodyne(
                "sweep", "--vary", "hsail.clockMegahertz=500,2000", "-o", "out", "--json", "out.json", "--", "k.sim");
        assertThat(result.status()).isZero();
        assertThat(query("[.runs[] | .value, .speedUp, .efficiency]", "out.json"))
                .isEqualTo("[\"500\",1,1,\"2000\",4,1]");
        assertThat(directory.resolve("out/run-2/index.html")).exists();
    }

    @Test
    void theCubeRanksBlockFirstForAStencilAndCyclicForElimination() throws Exception {
        requireTool("jq");
        assertThat(speedUpOfCyclic("""
                      DO K = 1, 3
                        FORALL (I = 1:N, J = 2:N-1) A(I,J) = (A(I,J-1) + A(I,J+1)) / 2
                      END DO
                """)).isLessThan(0.5);
        assertThat(speedUpOfCyclic("""
                      DO K = 1, N - 1
                        FORALL (I = K+1:N) A(I,K) = A(I,K) / A(K,K)
                        FORALL (I = K+1:N, J = K+1:N) A(I,J) = A(I,J) - A(I,K) * A(K,J)
                      END DO
                """)).isGreaterThan(1.1);
    }

    private double speedUpOfCyclic(String work) throws Exception {
        write("p.f", """
                      PARAMETER (N = 160)
                      REAL A(N,N)
                !HPF$ DISTRIBUTE A(*,BLOCK)
                      FORALL (I = 1:N, J = 1:N) A(I,J) = 1 + N * MAX(0, 1 - ABS(I - J))
                """ + work + "      PRINT *, A(N,N-1)\n      END\n");
        Result result = heterodyne(
                "sweep",
                "--nodes",
                "4",
                "--vary",
                "distribute.a=(*,BLOCK),(*,CYCLIC)",
                "--json",
                "out.json",
                "--",
                "p.f");
        assertThat(result.out().lines().distinct()).as(result.err()).hasSize(1);
        return Double.parseDouble(query(".runs[1].speedUp", "out.json"));
    }

    @Test
    void anUnknownParameterOrAWrongValueIsRefusedBeforeAnythingRuns() throws Exception {
        assertFails(
                heterodyne("sweep", "--vary", "hsail.cache=1,2", "-o", "out", "--", "touch", "ran"),
                1,
                "no parameter \"hsail.cache\"",
                "l2Bytes");
        assertFails(
                heterodyne("sweep", "--vary", "hsail.l2Bytes=4096,lots", "-o", "out", "--", "touch", "ran"),
                1,
                "\"l2Bytes\" must be a whole number");
        assertThat(directory.resolve("ran")).doesNotExist();
        assertThat(directory.resolve("out")).doesNotExist();
    }
}
