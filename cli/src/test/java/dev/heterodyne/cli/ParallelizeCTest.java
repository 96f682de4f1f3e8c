package dev.heterodyne.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelizeCTest extends Sandbox {
    @ParameterizedTest
    @ValueSource(strings = {"", "--svm"})
    void theExampleGivesTheSameResultsAndIsCleanUnderCheck(String option) throws Exception {
        Files.copy(CHECKOUT.resolve("examples/parallelize/heat.c"), directory.resolve("heat.c"));
        Result verdicts =
                shell("\"$0\" parallelize heat.c -D SIZE=24 --to opencl " + option + " -o out.c --json loops.json");
        assertThat(verdicts.out()).contains(": parallel: ", "reduction: change (max)", ": sequential: ");
        assertThat(Files.readString(directory.resolve("loops.json"))).contains("\"parallel\" : true", "\"line\" : ");
        Result expected = shell("cc -DSIZE=24 -o sequential heat.c -lm && ./sequential");
        assertThat(execute("cc", "-Wall", "-Werror", "out.c", "-lOpenCL", "-lm"))
                .isEqualTo(Result.printing(""));
        Result checked = heterodyne("check", "--", "./a.out");
        assertThat(checked.out()).isNotEmpty().isEqualTo(expected.out());
        assertThat(checked.status()).as(checked.err()).isZero();
        assertThat(execute("cc", "-DSIZE=25", "-c", "out.c").err()).contains("SIZE was 24");
    }

    @Test
    void aSyntaxErrorLeavesNoOutput() throws Exception {
        write("bad.c", "int main(void) {\n  for (;;\n}\n");
        assertFails(heterodyne("parallelize", "bad.c", "--to", "opencl", "-o", "out.c"), 1, "bad.c:3:");
        assertThat(directory.resolve("out.c")).doesNotExist();
    }
}
