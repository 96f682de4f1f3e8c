package dev.heterodyne.hsail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A program is the same after it has been generated and lifted, and after HSAILasm has assembled its text. */
class RoundTripTest {
    @Test
    void memoryCallsAndBarriersGiveKnownValues() throws Exception {
        checkEverything(Samples.everything().brig());
    }

    @Test
    void andSoTheyDoAfterHsailAsm() throws Exception {
        checkEverything(HsailAsm.reassemble(Samples.everything().brig()));
    }

    private static void checkEverything(byte[] brig) throws Exception {
        long[] words = Device.run(brig, new long[32], 4, 4);
        for (int item = 0; item < 4; item++) {
            assertThat(Arrays.copyOfRange(words, 8 * item, 8 * item + 4))
                    .containsExactly(
                            1 + 2 + 3,
                            0xffff_fffeL,
                            0xffff_fffdL,
                            Double.doubleToLongBits(item < 2 ? -(double) item : item));
        }
        Function kernel = Sketch.lift(brig).function(Sketch.KERNEL).orElseThrow();
        assertThat(effects(kernel)).isEqualTo(effects(Samples.everything().kernel));
        assertThat(describe(kernel.variables()))
                .isEqualTo(describe(Samples.everything().kernel.variables()));
    }

    private static List<String> effects(Function function) {
        return Sketch.instructions(function).stream()
                .filter(instr -> instr.op().form() == Op.Form.EFFECT)
                .map(instr -> instr.op() + " " + instr.immediate() + " at " + instr.location())
                .toList();
    }

    private static List<String> describe(List<Variable> variables) {
        return variables.stream()
                .map(v -> v.name() + " " + v.space() + " " + v.size() + " " + v.alignment() + " " + v.pointee())
                .toList();
    }

    @Test
    void anyNameAndAnyNoteSurvives() throws Exception {
        var sketch = new Sketch();
        sketch.ir.ret();
        sketch.program.notes().addAll(Samples.NOTES);
        for (String name : Samples.ODD_NAMES) {
            Samples.variable(sketch, name, Space.GLOBAL, 3, 4096);
            Samples.variable(sketch, name, Space.GROUP, 0, 2);
            Samples.variable(sketch, name, Space.PRIVATE, 5, 1);
            Function kernel = Function.kernel(name);
            new Builder(kernel, kernel.newBlock()).ret();
            sketch.program.functions().add(kernel);
        }
        byte[] brig = sketch.brig();
        assertThat(Disassembler.print(brig)).contains("prog kernel &__OpenCL_k_kernel(");
        checkNames(sketch, brig);
        checkNames(sketch, HsailAsm.reassemble(brig));
    }

    private static void checkNames(Sketch sketch, byte[] brig) throws Exception {
        Program lifted = Sketch.lift(brig);
        assertThat(lifted.notes()).isEqualTo(Samples.NOTES);
        assertThat(lifted.functions().toString())
                .isEqualTo(sketch.program.functions().toString());
        assertThat(describe(lifted.variables())).isEqualTo(describe(sketch.program.variables()));
        assertThat(describe(lifted.functions().getFirst().variables())).isEqualTo(describe(sketch.kernel.variables()));
    }

    @Test
    void tangledLoopsKeepTheirValues() throws Exception {
        for (int seed = 0; seed < 200; seed++) {
            int valuesPerType = 1 + seed % 6;
            Sketch sketch = Samples.tangle(seed, valuesPerType, 1 + seed % 11);
            long[] words = new Random(seed).longs(5L * valuesPerType).toArray();
            long[] expected = Device.run(sketch.program, words, 1, 1);
            assertThat(Device.run(sketch.brig(), words, 1, 1))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
        }
    }

    @Test
    void valuesPastTheRegisterLimitsAreSpilledAndComeBackAsSlots() throws Exception {
        for (int seed = 0; seed < 3; seed++) {
            Sketch sketch = Samples.tangle(seed, 600, 4);
            long[] words = new Random(seed).longs(3000).toArray();
            long[] expected = Device.run(sketch.program, words, 1, 1);
            byte[] brig = sketch.brig();
            assertThat(Disassembler.print(brig)).contains("st_spill_u32", "ld_spill_u64", "cvt_b1_u32");
            assertThat(Sketch.lift(brig).functions().getFirst().variables()).hasSize(1);
            assertThat(Device.run(brig, words, 1, 1)).as("seed %d", seed).isEqualTo(expected);
        }
    }

    @Test
    void hsailAsmAgreesThatSpilledCodeIsWithinTheLimits() throws Exception {
        Sketch sketch = Samples.tangle(7, 600, 2);
        long[] words = new Random(7).longs(3000).toArray();
        long[] expected = Device.run(sketch.program, words, 1, 1);
        assertThat(Device.run(HsailAsm.reassemble(sketch.brig()), words, 1, 1)).isEqualTo(expected);
    }

    @Test
    void recursionIsABuildError() {
        var sketch = new Sketch();
        Function endless = Function.function("endless", Type.VOID, List.of());
        var ir = new Builder(endless, endless.newBlock());
        ir.call(endless);
        ir.ret();
        sketch.ir.ret();
        sketch.program.functions().add(endless);
        assertThatThrownBy(sketch::brig)
                .isInstanceOf(CompileException.class)
                .hasMessageContaining("endless is recursive");
    }
}
