package dev.heterodyne.pacdsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.compiler.Switch;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.run.Grid;
import dev.heterodyne.core.run.LoadedProgram;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.pacdsp.compiler.CProgram;
import dev.heterodyne.pacdsp.compiler.PacdspTarget;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Compiled code on the packet interpreter, against the IR's interpreter on what the compiler was given. */
class CompilerTest {
    private static final Grid GRID = new Grid(2, 19, 2, 1, 38, 4, 1);
    private static final Grid ONE = new Grid(1, 1, 1, 1, 1, 1, 1);

    private final CompiledProgram chip = new CompiledProgram();
    private final byte[] noise = new byte[CompiledProgram.BUFFER_BYTES];

    CompilerTest() throws Exception {
        new Random(1).nextBytes(noise);
        chip.setInput(noise, 13);
    }

    @AfterEach
    void close() {
        chip.close();
    }

    /** Gives each kernel's cycles. */
    private Map<String, Long> agree(Program program, Switch... switches) throws Exception {
        Map<String, Long> cycles = new TreeMap<>();
        try (Executable image = chip.load(program, switches);
                LoadedProgram oracle = chip.interpreted(program)) {
            for (Function kernel :
                    program.functions().stream().filter(Function::isKernel).toList()) {
                ByteBuffer expected = chip.run(oracle, kernel.name(), GRID);
                assertThat(chip.run(image, kernel.name(), GRID).mismatch(expected))
                        .as("the first wrong byte of %s with %s", kernel, List.of(switches))
                        .isEqualTo(-1);
                cycles.put(kernel.name(), chip.count(Counter.CYCLES));
            }
        }
        assertThat(chip.faults).isEmpty();
        return cycles;
    }

    @Test
    void eachTransformationKeepsTheResultsAndSavesCycles() throws Exception {
        Program program = CompiledProgram.translate(CompiledProgram.resource("kernels.cl"));
        Map<String, Long> plain = agree(program, Switch.NO_SERIALIZE);
        Map<String, Long> serialized = agree(program, Switch.NO_VECTORIZE);
        Map<String, Long> vectorized = agree(program);
        assertThat(new PacdspTarget().generate(program))
                .as("a second build")
                .isEqualTo(new PacdspTarget().generate(program));
        plain.forEach(
                (name, cycles) -> assertThat(serialized.get(name)).as(name).isLessThan(cycles));
        for (String name : List.of("fir", "blend", "differences", "block_differences")) {
            assertThat(1.5 * vectorized.get(name)).as(name).isLessThan(serialized.get(name));
        }
    }

    @Test
    void packedArithmeticIsExact() throws Exception {
        int first = Integer.getInteger("seed", 0);
        StringBuilder source = new StringBuilder();
        for (int seed = first; seed < first + Integer.getInteger("kernels", 16); seed++) {
            source.append(new NarrowKernels(seed).kernel("seed_" + seed));
        }
        agree(CompiledProgram.translate(source.toString()));
    }

    @Test
    void aWideAccessOverTheEdgeStillServesTheWorkItemsInside() throws Exception {
        Program program = CompiledProgram.translate("""
        kernel void edges(global const uchar *in, global uchar *out, int n) {
          int i = get_global_id(0);
          out[i + 32768 - n] = in[i - 3] + 1;
        }""");
        Grid grid = new Grid(1, 32, 1, 1, 32, 1, 1);
        try (Executable image = chip.load(program);
                LoadedProgram oracle = chip.interpreted(program)) {
            ByteBuffer result = chip.run(image, "edges", grid);
            assertThat(chip.faults).isNotEmpty().allMatch(fault -> fault.startsWith("test.cl:3: "));
            assertThat(result.mismatch(chip.run(oracle, "edges", grid))).isEqualTo(-1);
        }
    }

    @Test
    void plainCRecursesAndKeepsPointersInItsData() throws Exception {
        chip.setInput(noise, 4);
        try (Executable image = chip.load(
                CProgram.compile(CompiledProgram.resource("freestanding.c"), "").binary())) {
            ByteBuffer result = chip.run(image, "entry", ONE);
            int[] words = new int[5];
            result.asIntBuffer().get(words);
            assertThat(words).containsExactly(11, 65, 'o', 48, 8);
            assertThat(result.slice(20, 80)).isEqualTo(ByteBuffer.wrap(noise, 4 * 80, 80));
        }
    }

    @Test
    void plainCHasNoLibrary() {
        byte[] text = "int puts(const char *);\nint main(void) { return puts(\"\"); }".getBytes(UTF_8);
        assertThatThrownBy(() -> CProgram.compile(new KernelCompiler.Source("hello.c", text), ""))
                .hasMessageContaining("hello.c:2: error: 'puts' is not defined");
    }
}
