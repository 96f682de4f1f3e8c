package dev.heterodyne.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command itself, and faults of a host. The suite of faulty kernels is run by the benchmarks' tests. */
class CheckTest extends Sandbox {
    private static final int FOUND = 66;
    private static final String TWO_FAULTS = """
            kernel void k(global int *a) {
                a[0] = get_global_id(0);
                if (get_global_id(0) == 3) a[4] = 1; // </script> \033[2J
            }
            """;

    private void compileHosts() throws Exception {
        String source = CHECKOUT.resolve("cli/src/test/c/check/hosts.c").toString();
        assertThat(execute("cc", "-Wall", "-Wextra", "-Werror", "-o", "hosts", source, "-lOpenCL"))
                .isEqualTo(Result.printing(""));
    }

    private void writeLaunch() throws Exception {
        write("k.cl", TWO_FAULTS);
        write("k.sim", "k.cl\nk\n4 1 1\n2 1 1\n<size=16 fill=0>\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            two_queues              | input.cl:2: data-race           | no queue, event or wait orders
            finish_orders           | input.cl:2: data-race           | no queue, event or wait orders
            polling_orders          | input.cl:2: data-race           | no queue, event or wait orders
            out_of_order            | input.cl:2: data-race           | no queue, event or wait orders
            host_reads_early        | clEnqueueReadBuffer: data-race  | the other: input.cl:2
            still_mapped            | input.cl:2: mapped              | argument a (32 bytes)
            past_a_sub_buffer       | input.cl:2: out-of-bounds       | offset 16
            half_written            | input.cl:3: uninitialized       | offset 16
            half_filled_then_copied | input.cl:3: uninitialized       | offset 16
            written_through_a_map   | input.cl:3: uninitialized       | offset 0
            freed_node              | input.cl:4: use-after-free      | (32 bytes)
            bad_group_size          | clEnqueueNDRangeKernel: api-error | CL_DEVICE_MAX_WORK_ITEM_SIZES
            read_past_the_end       | clEnqueueReadBuffer: api-error  | CL_INVALID_VALUE
            """)
    void aHostsFaultIsFound(String name, String heading, String detail) throws Exception {
        compileHosts();
        Result result = heterodyne("check", "--", "./hosts", "wrong", name);
        assertFails(result, FOUND, "heterodyne: " + heading + ": ", detail, "heterodyne: 1 fault\n");
    }

    @Test
    void theirTwinsAreLeftAlone() throws Exception {
        compileHosts();
        assertThat(heterodyne("check", "--", "./hosts", "right")).isEqualTo(Result.printing(""));
    }

    @Test
    void aLeakIsOnlyAWarning() throws Exception {
        compileHosts();
        assertFails(heterodyne("check", "--", "./hosts", "wrong", "leaks"), 0, "warning: leak: buffer never released");
    }

    @Test
    void findingsSurviveACrashInAChildWhoseParentSucceeds() throws Exception {
        compileHosts();
        Result result =
                heterodyne("check", "--", "sh", "-c", "exec 2>&-; ./hosts wrong crashes; ./hosts wrong crashes; true");
        assertFails(result, FOUND, "input.cl:2: out-of-bounds", "(2 times)", "work-item (8, 0, 0)");
    }

    @Test
    void aCleanRunKeepsItsOutputAndStatus() throws Exception {
        assertThat(heterodyne("check", "--", "sh", "-c", "echo hello; exit 7")).isEqualTo(new Result(7, "hello\n", ""));
    }

    @Test
    void everyFormGivesBothFindingsTheSameWayEachTime() throws Exception {
        writeLaunch();
        Result result = heterodyne("check", "--json", "out.json", "--sarif", "out.sarif", "--", "k.sim");
        assertFails(
                result, FOUND, "k.cl:2: data-race", "| a[0] = get_global_id(0);", "k.cl:3: out-of-bounds", "2 faults");
        assertThat(result.err()).doesNotContain("\033");
        assertThat(heterodyne("check", "--threads", "7", "--", "k.sim")).isEqualTo(result);

        requireTool("jq");
        String summary = ".findings[] | [.kind, .kernel, .file, .line, .other.line] | join(\" \")";
        assertThat(execute("jq", "-r", summary, "out.json").out())
                .isEqualTo("data-race k k.cl 2 2\nout-of-bounds k k.cl 3 \n");
        summary = ".version, (.runs[0].results[] | .ruleId, .locations[0].physicalLocation.region.startLine)";
        assertThat(execute("jq", "-r", summary, "out.sarif").out())
                .isEqualTo("2.1.0\ndata-race\n2\nout-of-bounds\n3\n");
    }

    @Test
    void checkersCanBeChosen() throws Exception {
        writeLaunch();
        Result result = heterodyne("check", "--checkers", "Races, leaks", "--", "k.sim");
        assertFails(result, FOUND, "data-race", "1 fault\n");
    }

    @Test
    void suppressionsSilenceWhatTheyName() throws Exception {
        writeLaunch();
        write(
                "known",
                "\uFEFFversion 1\r\n\r\nDATA-RACE\tk  k.cl:2 # accepted\r\nout-of-bounds other\r\n* * k.cl:4\r\n");
        assertFails(
                heterodyne("check", "--suppressions", "known", "--", "k.sim"),
                FOUND,
                "out-of-bounds",
                "1 fault, 1 suppressed");
        write("known", "* k* *.cl\n");
        assertThat(heterodyne("check", "--suppressions", "known", "--", "k.sim"))
                .isEqualTo(Result.printing(""));
    }

    @Test
    void aWrongSuppressionIsRefusedBeforeTheRun() throws Exception {
        write("known", "data-race\nrace k\n");
        assertFails(
                heterodyne("check", "--suppressions", "known", "--", "echo", "ran"),
                1,
                "known:2: 'race' is not one of");
        write("known", "version 2\n");
        assertFails(heterodyne("check", "--suppressions", "known", "--", "echo", "ran"), 1, "known:1", "version 1");
    }

    @Test
    void aReportNeverOverwritesAnInput() throws Exception {
        writeLaunch();
        assertFails(heterodyne("check", "--sarif", "k.sim", "--", "k.sim"), 1, "k.sim");
        assertThat(Files.readString(directory.resolve("k.sim"))).startsWith("k.cl\n");
    }

    @Test
    void findingsAreReportedAfterATimeout() throws Exception {
        write("k.cl", "kernel void k(volatile global int *a) {\n a[4] = 1;\n while (a[0] == 0) {} }\n");
        write("k.sim", "k.cl\nk\n1 1 1\n1 1 1\n<size=16 fill=0>\n");
        Result result = heterodyne("check", "--timeout", "8", "--", "k.sim");
        assertFails(result, FOUND, "was interrupted", "k.cl:2: out-of-bounds");
    }
}
