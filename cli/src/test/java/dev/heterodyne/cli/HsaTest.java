package dev.heterodyne.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.heterodyne.parallelizer.Result;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that are written against Debian's hsa.h, and HSAIL that our compiler did not make. */
class HsaTest extends Sandbox {
    private static final Path EXAMPLES = CHECKOUT.resolve("examples/hsa");

    /** It is linked with ROCm's library, so only {@code run} can make it use ours. */
    private void compile(Path source) throws Exception {
        assumeTrue(Files.exists(Path.of("/usr/include/hsa/hsa.h")), "needs Debian's libhsa-runtime-dev");
        assertThat(execute(
                        "cc",
                        "-Wall",
                        "-Wextra",
                        "-Werror",
                        "-I" + EXAMPLES,
                        "-o",
                        "program",
                        source.toString(),
                        "-lhsa-runtime64"))
                .isEqualTo(Result.printing(""));
    }

    private void assemble(String name, String text) throws Exception {
        write(name + ".hsail", text);
        Files.write(
                directory.resolve(name + ".brig"),
                dev.heterodyne.hsail.Assembler.assemble(text.getBytes(StandardCharsets.UTF_8), name + ".hsail"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"native", "x86"})
    void aProgramUsesEveryPartOfTheRuntime(String cpu) throws Exception {
        assumeTrue(
                cpu.equals("native") || System.getProperty("os.arch").equals("amd64"),
                "cc does not compile for x86-64");
        compile(CHECKOUT.resolve("cli/src/test/c/hsa/tour.c"));
        assemble("tour", Files.readString(CHECKOUT.resolve("cli/src/test/c/hsa/tour.hsail")));
        Result result = cpu.equals("native")
                ? heterodyne("run", "--", "./program")
                : heterodyne("run", "--cpu", cpu, "--", "./program");
        assertThat(result.out()).as(result.err()).isEqualTo("""
                cut off: 0x1010
                undefined: 0x1015
                held: 1
                icall: 42
                agent packet 0x8000: 42
                texels: 80ff0000 7f404040
                break: 0x1016
                type: 0x1009
                group: 0x100d
                object: 0x1010
                after: 0x100b
                """);
        assertThat(result.err())
                .contains(
                        "&from_host is declared",
                        "kernel divide raised the divide by zero exception at tour.hsail:",
                        "2000 work-items in a group");
        assertThat(result.status()).isZero();
    }

    @Test
    void checkGivesTheLineOfHsail() throws Exception {
        compile(EXAMPLES.resolve("wave_sum.c"));
        String text = Files.readString(EXAMPLES.resolve("wave_sum.hsail"));
        // Without this branch every lane stores the sum, and they race.
        write("racy.hsail", text.replace("cbr_b1\t$c0, @done;", ""));
        assertThat(heterodyne("compile", "--target", "hsail", "-o", "racy.brig", "racy.hsail"))
                .isEqualTo(Result.printing(""));
        assemble("sound", text);
        Result result = heterodyne("check", "--", "sh", "-c", "./program sound.brig && ./program racy.brig");
        assertThat(result.out()).isEqualTo("sums: 2016 6112 10208 14304\n".repeat(2));
        assertThat(result.err())
                .contains("data-race", "racy.hsail:25", "st_global_u32")
                .doesNotContain("sound.hsail");
        assertThat(result.status()).isEqualTo(66);
    }

    @Test
    void anOpenClKernelInAmdsFormLoadsAsABinary() throws Exception {
        compileHost();
        assemble("k", """
                module &__llvm_hsail_module:1:0:$full:$large:$near;
                extension "amd:gcn";
                extension "IMAGE";
                decl prog function &abort()();
                prog kernel &__OpenCL_k_kernel(kernarg_u64 %__global_offset_0, kernarg_u64 %__global_offset_1, kernarg_u64 %__global_offset_2,
                        kernarg_u64 %__printf_buffer, kernarg_u64 %__vqueue_pointer, kernarg_u64 %__aqlwrap_pointer, kernarg_u64 %a) {
                    pragma "AMD RTI", "pointer:a:u32:1:1:96:uav:7:4:RW:0:0:0";
                    workitemabsid_u64 $d0, 0;
                    ld_kernarg_align(8)_width(all)_u64 $d1, [%__global_offset_0];
                    add_u64 $d0, $d0, $d1;
                    cvt_u32_u64 $s0, $d0;
                    mul24_u32 $s0, $s0, $s0;
                    ld_kernarg_align(8)_width(all)_u64 $d1, [%a];
                    mad_u64 $d0, $d0, 4, $d1;
                    st_global_align(4)_u32 $s0, [$d0];
                };
                """);
        assertThat(heterodyne("run", "--", "./host", "binary", "k.brig")).isEqualTo(Result.printing("0 1 4 9\n"));
    }
}
