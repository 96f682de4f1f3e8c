package dev.heterodyne.parallelizer.offload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.parallelizer.ParallelizeException;
import dev.heterodyne.parallelizer.Parallelizer;
import dev.heterodyne.parallelizer.Request;
import dev.heterodyne.parallelizer.Result;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OffloadTest {
    private static final Pattern EXPECTATION = Pattern.compile("// (runs|guarded|sequential)(?:: (.*))?");
    private static final Pattern KERNEL = Pattern.compile("dimension \\d of (\\w+)");

    @TempDir
    Path directory;

    @Test
    void eachCaseGetsItsVerdictAndKeepsItsResults() throws Exception {
        Path source = Compiled.SOURCES.resolve("programs/cases.c");
        Compiled program = Compiled.of(source, directory);
        assertThat(program.actual()).isEqualTo(program.expected());
        List<String> lines = Files.readAllLines(source);

        int checked = 0;
        for (Result.LoopReport loop : program.result().loops()) {
            Matcher expected = EXPECTATION.matcher(lines.get(loop.line() - 1));
            if (expected.find()) {
                boolean launched =
                        KERNEL.matcher(loop.reason()).results().anyMatch(kernel -> program.launched(kernel.group(1)));
                String outcome = !loop.parallel() ? "sequential" : launched ? "runs" : "guarded";
                assertThat(outcome).as("%s", loop).isEqualTo(expected.group(1));
                assertThat(loop.reason()).contains(Objects.requireNonNullElse(expected.group(2), ""));
                checked++;
            }
        }

        assertThat(lines.stream().filter(EXPECTATION.asPredicate())).hasSize(checked);
    }

    @Test
    void dataCrossesOnceAndOnlyWhereItIsNeeded() throws Exception {
        String source = """
                \uFEFF#include <stdio.h>
                void smooth(const double *in, double *out, double *work, int n) {
                \tfor (int i = 0; i < n; i++) work[i] = in[i]; // caf\u00e9
                \tdouble weight = 0.5;
                \tfor (int t = 0; t < 10; t++) {
                #pragma GCC ivdep
                \t\tfor (int i = 1; i < n; i++) out[i] = weight * (work[i - 1] + work[i]);
                \t\tfor (int i = 1; i < n; i++) work[i] = out[i];
                \t}
                }
                int main(void) {
                \tdouble in[500] = {9, 5}, out[500], work[500];
                \tsmooth(in, out, work, 100);
                \tprintf("%a\\n", out[5]);
                }
                """.replace("\n", "\r\n");
        Compiled program = Compiled.of(Files.writeString(directory.resolve("smooth.c"), source), directory);
        assertThat(program.actual()).isEqualTo(program.expected());
        assertThat(program.trace().stream().filter(event -> event.contains("load")))
                .containsExactlyInAnyOrder("upload 800", "download 800", "download 792");
        assertThat(program.trace())
                .filteredOn(event -> event.startsWith("smooth_"))
                .hasSize(21);
        assertThat(new String(program.result().program(), StandardCharsets.UTF_8))
                .contains(source.substring(source.indexOf("int main")), "// caf\u00e9");
    }

    @Test
    void badInputGivesFileLineAndCause() throws Exception {
        assertRefused("int main(void) {\n  return 1 +;\n}\n", Request.Output.OPENCL, "bad.c:2:", "expected expression");
        assertRefused("\n#include \"absent.h\"\n", Request.Output.OPENCL, "bad.c:2:", "absent.h");
        assertRefused("int f(x)\nint x;\n{ return x; }\n", Request.Output.CUDA, "bad.c:1:", "CUDA is C++");
    }

    private void assertRefused(String text, Request.Output output, String... parts) throws Exception {
        var request =
                new Request(Files.writeString(directory.resolve("bad.c"), text), output, List.of(), List.of(), false);
        assertThatThrownBy(() -> Parallelizer.parallelize(request))
                .isInstanceOf(ParallelizeException.class)
                .hasMessageContainingAll(parts);
    }
}
