package dev.heterodyne.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.parallelizer.Result;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** The command line of the cube. "conformance mpi" compares more programs, on more nodes and processes. */
class CubeTest extends Sandbox {
    private static final String MPIEXEC = "UCX_TLS=self,sm mpiexec.mpich -launcher fork -hosts 127.0.0.1 -iface lo ";

    @Test
    void anIrregularAllToAllPrintsWhatItDoesUnderMpich() throws Exception {
        requireTool("mpicc.mpich");
        Files.copy(CHECKOUT.resolve("benchmarks/mpi/sample_sort.c"), directory.resolve("sort.c"));
        Result mpich = shell("mpicc.mpich -o sort sort.c && " + MPIEXEC + "-n 3 ./sort");
        assertThat(mpich.out()).contains(", sorted,");
        assertThat(heterodyne("run", "--nodes", "3", "--network", "Ethernet", "--", "sort.c"))
                .isEqualTo(mpich);
    }

    @Test
    void twoProcessesGiveTheOutputAndTheTimeOfOne() throws Exception {
        requireTool("mpiexec.mpich");
        Files.copy(CHECKOUT.resolve("isa-ncube-node/src/test/c/cube/racing.c"), directory.resolve("racing.c"));
        Result alone = heterodyne("run", "--nodes", "4", "--time", "--json", "run.json", "--", "racing.c");
        assertThat(alone.err()).startsWith("heterodyne: modelled time").contains("hypercube of 4", "24 messages");
        assertThat(Files.readString(directory.resolve("run.json")))
                .contains("\"ending\" : \"exited\"", "modelledSeconds");
        assertThat(shell(MPIEXEC + "-n 2 \"$0\" run --nodes 4 --time -- racing.c"))
                .isEqualTo(alone);
    }
}
