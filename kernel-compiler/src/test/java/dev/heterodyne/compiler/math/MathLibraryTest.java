package dev.heterodyne.compiler.math;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.text.Verifier;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shape of the compiled functions, on which their speed as SIMD rests. */
class MathLibraryTest {
    @Test
    void anUnknownNameIsNotFound() {
        assertThat(MathLibrary.find("exp_f16")).isEmpty();
    }

    @Test
    void functionsTouchNoMemoryAndCallOnlySharedSlowPaths() throws Exception {
        List<String> names;
        try (InputStream index = MathLibrary.class.getResourceAsStream("ir/index.txt")) {
            names = new String(index.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
        }
        assertThat(names).contains("sin_f32", "tgamma_f64");
        for (String name : names) {
            Function function = MathLibrary.find(name).orElseThrow();
            Verifier.verify(function);
            for (Instr instr : instructions(function)) {
                assertThat(instr.op().accessesMemory()).as(name).isFalse();
                if (instr.op() == Op.CALL) {
                    assertThat(MathLibrary.isOutOfLine(function)).as(name).isFalse();
                    assertThat(MathLibrary.isOutOfLine(instr.callee())).as(name).isTrue();
                    assertThat(MathLibrary.find(instr.callee().name())).containsSame(instr.callee());
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "exp,0",
        "exp2,0",
        "log,0",
        "log2,0",
        "pow,0",
        "powr,0",
        "atan,0",
        "atan2,0",
        "asin,0",
        "acos,0",
        "tanh,0",
        "erf,0",
        "hypot,0",
        "sin,1",
        "cos,1",
        "tan,1",
        "fmod,1",
        "native_sin,0",
        "native_exp,0",
        "native_log,0"
    })
    void commonFloatFunctionsStayIn32BitsAndBranchOnlyToASlowPath(String name, int branches) {
        List<Instr> instructions = instructions(MathLibrary.find(name + "_f32").orElseThrow());
        assertThat(instructions).filteredOn(instr -> instr.op() == Op.BRANCH).hasSize(branches);
        assertThat(instructions).allMatch(instr -> instr.type().bits() <= 32);
    }

    private static List<Instr> instructions(Function function) {
        return function.blocks().stream()
                .flatMap(block -> block.body().stream())
                .toList();
    }
}
