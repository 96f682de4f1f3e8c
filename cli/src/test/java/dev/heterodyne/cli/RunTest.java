package dev.heterodyne.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.heterodyne.TimeLimits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunTest extends Sandbox {
    private static final String COPY = "my 'copy'";
    private static final String ENDLESS = "kernel void k(volatile global int *a) {\n\n  while (a[0] == 0) {}\n}\n";

    private Result runKernel(String source) throws Exception {
        write("k.cl", source);
        compileHost();
        return heterodyne("run", "--", "./host", "source", "k.cl");
    }

    @Test
    void aProgramGetsItsAnswersAndNothingElse() throws Exception {
        assertThat(runKernel(SQUARES)).isEqualTo(Result.printing("0 1 4 9\n"));
    }

    @Test
    void aProgramInJavaNeedsNoOptionsWhateverItsVersion() throws Exception {
        write("java", "#!/bin/sh\nexit 3\n").toFile().setExecutable(true);
        String classes = System.getProperty("heterodyne.root") + "/cli/target/test-classes";
        String suitable = System.getProperty("java.home") + "/bin/java";
        assertThat(heterodyne("run", "--", suitable, "-cp", classes, "dev.heterodyne.icd.JavaHost"))
                .isEqualTo(Result.printing("1"));
        Result other = heterodyne("run", "--", "./java", "-cp", classes, "dev.heterodyne.icd.JavaHost");
        assertThat(other.out()).isEqualTo("1");
        assertThat(other.err()).contains("is not Java 25").hasLineCount(1);
    }

    @Test
    void childrenSeeOurPlatformAlone() throws Exception {
        requireTool("clinfo");
        Result result = heterodyne("run", "--", "sh", "-c", "cd / && clinfo --list");
        assertThat(result.out().lines().filter(line -> line.startsWith("Platform")))
                .singleElement()
                .asString()
                .contains("Heterodyne");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--", "", "--threads 1 --", "--timeout=600"})
    void argumentsDescriptorsAndStatusPassThrough(String options) throws Exception {
        write("child", "printf '%s|' \"$@\" | od -An -c | tr -d ' \\n'; cat; echo three >&3; exit 7");
        Result result = shell("echo in | \"$0\" run " + options + " sh child '' '$(x) *' --help $'\\377' @f 3>&1");
        assertThat(result).isEqualTo(new Result(7, "|$(x)*|--help|377|@f|in\nthree\n", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--timeout 600"})
    void aSignalReachesTheProgram(String options) throws Exception {
        write("child", "trap 'echo caught; exit 9' TERM; echo >ready; while :; do sleep 0.1; done");
        Result result = shell("mkfifo ready; \"$0\" run " + options + " -- sh child & read <ready; kill $!; wait $!");
        assertThat(result).isEqualTo(new Result(9, "caught\n", ""));
    }

    @Test
    void theUsersPreloadIsKept() throws Exception {
        environment.put("LD_PRELOAD", "libm.so.6");
        assertThat(heterodyne("run", "--", "printenv", "LD_PRELOAD").out()).endsWith("libjsig.so:libm.so.6\n");
    }

    @Test
    void jsonSaysHowTheRunEnded() throws Exception {
        assertThat(heterodyne("run", "--json", "out.json", "--", "sh", "-c", "kill -USR1 $$")
                        .status())
                .isEqualTo(128 + 10);
        assertThat(directory.resolve("out.json"))
                .hasContent("{\"version\": 1, \"exitStatus\": 138, \"timedOut\": false}");
    }

    @Test
    void aTimeoutEndsEveryProcessOfTheRun() throws Exception {
        write("child", "trap '' TERM; (setsid sleep 600 & echo $! >orphan); sleep 600");
        Path pid = directory.resolve("orphan");
        assertTimesOut(
                "\"$0\" run --timeout $LIMIT -- sh child", _ -> pid.toFile().length() > 0);
        long orphan = Long.parseLong(Files.readString(pid).strip());
        assertThat(ProcessHandle.of(orphan)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"$0\" run --timeout $LIMIT -- sh -c './host source k.cl 2>/dev/null; echo carried on'",
                "\"$0\" run --timeout $LIMIT -- k.sim",
                "eval \"$(\"$0\" env --timeout $LIMIT)\"; ./host source k.cl"
            })
    void aTimeoutSaysWhereTheKernelWas(String script) throws Exception {
        write("k.cl", ENDLESS);
        write("k.sim", "k.cl k 1 1 1 1 1 1 <size=4 fill=0 dump>");
        compileHost();
        assertTimesOut(script, result -> result.err().contains(":3"), "kernel k", ":3");
    }

    private void assertTimesOut(String script, Predicate<Result> gotFarEnough, String... place) throws Exception {
        Result result = TimeLimits.raisedUntil(gotFarEnough, seconds -> {
            environment.put("LIMIT", Integer.toString(seconds));
            return shell(script);
        });
        assertFails(result, 124, "timed out after " + environment.get("LIMIT") + " s");
        assertThat(List.of(place)).allMatch(result.err()::contains, "in " + result.err());
    }

    @Test
    void aKernelThatDoesNotCompileGivesTheLogAndTheErrorCode() throws Exception {
        Result result = runKernel("kernel void k(global int *a) {\n  a[0] = undeclared;\n}\n");
        assertThat(result.out()).contains(":2:", "undeclared").endsWith("build: -11\n");
        assertThat(result.err()).isEmpty();
    }

    @Test
    void aWildPointerIsReportedAndTheProgramGoesOn() throws Exception {
        Result result = runKernel("""
                kernel void k(global int *a) {
                  *(global int *)(a[0] * 0L + 16 + 4 * get_global_id(0)) = 1;
                  a[get_global_id(0)] = 5 + a[1L << 40];
                }
                """);
        assertThat(result.out()).isEqualTo("5 5 5 5\n");
        assertThat(result.err().lines()).hasSize(2).allMatch(line -> line.startsWith("heterodyne: "));
        assertThat(result.status()).isZero();
    }

    @Test
    void aDivisionByZeroLeavesTheProgramRunning() throws Exception {
        Result result =
                runKernel("kernel void k(global int *a) { if (get_global_id(0) == 0) a[1] = 7 / a[0], a[3] = 1; }");
        assertThat(result.out()).endsWith(" 0 1\n");
        assertThat(result.status()).isZero();
    }

    @Test
    void endlessRecursionIsABuildError() throws Exception {
        Result result = runKernel("int f(global int *a) { return f(a + 1) * f(a + 2) + a[0]++; }\n"
                + "kernel void k(global int *a) { a[0] = f(a); }");
        assertThat(result.out()).containsIgnoringCase("recurs").endsWith("build: -11\n");
    }

    @Test
    void anAllocationPastTheLimitIsAnErrorCode() throws Exception {
        compileHost();
        assertThat(heterodyne("run", "--", "./host", "allocate", "host.c"))
                .isEqualTo(new Result(3, "allocate: -61\n", ""));
    }

    @Test
    void aCopyWorksFromAnAwkwardPathWithItsAotCachesStale() throws Exception {
        // Copying gives the jars new dates, which the caches were not made with.
        useCopy("-R");
        assertThat(runKernel(SQUARES)).isEqualTo(Result.printing("0 1 4 9\n"));
        assertThat(heterodyne("run", "--threads", "1", "--", "echo", "ran")).isEqualTo(Result.printing("ran\n"));
    }

    @Test
    void aMovedInstallationStillUsesItsAotCaches() throws Exception {
        assumeTrue(Files.exists(LAYOUT.resolve("lib/heterodyne.aot")), "built with HETERODYNE_SKIP_AOT");
        useCopy("-a");
        environment.put("HETERODYNE_JVM_OPTIONS", "-Xlog:class+load:file=loaded::filecount=0");
        assertThat(runKernel(SQUARES)).isEqualTo(Result.printing("0 1 4 9\n"));
        assertThat(directory.resolve("loaded")).content().contains(".NativeEntry source: shared objects file");
        assertThat(heterodyne("devices").status()).isZero();
        assertThat(directory.resolve("loaded")).content().contains(".cli.Main source: shared objects file");
    }

    private void useCopy(String cpOption) throws Exception {
        assertThat(execute("cp", cpOption, LAYOUT.toString(), COPY).status()).isZero();
        launcher = Files.createSymbolicLink(directory.resolve("link"), directory.resolve(COPY + "/bin/heterodyne"));
    }

    /** JUnit warns when it has to remove a link that leads out of its directory. */
    @AfterEach
    void unlinkTheCopysRuntime() throws Exception {
        Files.deleteIfExists(directory.resolve(COPY + "/runtime"));
    }
}
