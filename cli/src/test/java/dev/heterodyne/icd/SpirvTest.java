package dev.heterodyne.icd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.heterodyne.icd.Hosts.Outcome;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** cl_khr_il_program, on a module that clang and llvm-spirv make. */
class SpirvTest extends HostedTest {
    private static final String MAKE = """
            tool=$(command -v "llvm-spirv-$(clang -dumpversion | cut -d. -f1)" || command -v llvm-spirv) || exit 77
            [ -f module.spv ] && exit 0
            clang -c --target=spir64 -cl-std=CL2.0 -O0 -emit-llvm -o module.bc "$1" && "$tool" module.bc -o module.spv
            """;

    @BeforeEach
    void makeModule() throws Exception {
        String source = Hosts.ROOT.resolve("cli/src/test/c/icd/spirv.cl").toString();
        Outcome outcome = hosts.execute(List.of("sh", "-c", MAKE, "sh", source), Map.of());
        assumeTrue(outcome.status() != 77, "llvm-spirv is not installed");
        assertThat(outcome).isEqualTo(Outcome.SILENT_SUCCESS);
    }

    @Test
    void buildsAndLinksModulesOfEitherByteOrder() throws Exception {
        assertThat(hosts.run("spirv", "runs")).isEqualTo(new Outcome(0, "first\nfirst\n", ""));
    }

    @Test
    void refusesDamagedModulesWithOneLineEach() throws Exception {
        Outcome outcome = hosts.run("spirv", "damaged");
        assertThat(outcome.err().lines())
                .allMatch(line -> line.startsWith("heterodyne: clCreateProgramWithIL: error: the SPIR-V module "))
                .anyMatch(line -> line.contains("llvm-spirv"));
        assertThat(outcome.status()).isZero();
    }

    @Test
    void namesAMissingTranslator() throws Exception {
        Outcome outcome = hosts.run("spirv", "no_tool", Map.of("PATH", "/nonexistent"));
        assertThat(outcome.err()).startsWith("heterodyne: ").contains("needs llvm-spirv", "install");
        assertThat(outcome.status()).isZero();
    }
}
