package dev.heterodyne.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ParallelizeFortranTest extends Sandbox {
    @Test
    void sequentialFortranRunsOnTheCubeByWayOfHpf() throws Exception {
        requireTool("gfortran");
        write(
                "jacobi.f",
                Files.readString(CHECKOUT.resolve("examples/fortran/jacobi.f")).replace("N = 512", "N = 30"));
        Result expected = shell("gfortran -std=legacy jacobi.f -o jacobi && ./jacobi");
        assertThat(expected.out()).contains("total");

        assertThat(heterodyne("parallelize", "jacobi.f", "--to", "hpf", "-o", "hpf.f")
                        .out())
                .contains("jacobi.f:17: sequential: flow dependence", "jacobi.f:18: parallel");
        assertThat(heterodyne("parallelize", "hpf.f", "--to", "spmd", "-o", "node.f")
                        .out())
                .contains("its iterations are divided among the nodes");
        assertThat(heterodyne("run", "--nodes", "8", "--json", "run.json", "--", "node.f"))
                .isEqualTo(expected);
        assertThat(directory.resolve("run.json")).content().contains("\"nodeMemoryBytes\"");
    }
}
