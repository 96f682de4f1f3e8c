package dev.heterodyne.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.heterodyne.TimeLimits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs under {@code --cpu x86}. The guest is in src/test/c/x86, and its native run says what is right. */
class LinuxProcessTest extends Sandbox {
    private static final int KILLED_BY = 128;

    @TempDir
    static Path built;

    @BeforeAll
    static void compileGuest() throws Exception {
        assumeTrue(System.getProperty("os.arch").equals("amd64"), "needs an x86-64 host");
        String script = """
                set -e
                cc -D_GNU_SOURCE -O1 -Wall -Wextra -Werror -fPIE -c "$0"/*.c
                cc -pie -pthread -o dynamic *.o -lm
                cc -static -pthread -o static *.o -lm
                cc -pthread -Wl,--dynamic-linker=/nowhere/loader -o rooted *.o -lm
                """;
        Process compiler = new ProcessBuilder("sh", "-c", script, CHECKOUT + "/cli/src/test/c/x86")
                .directory(built.toFile())
                .inheritIO()
                .start();
        assertThat(compiler.waitFor()).isZero();
    }

    private static String guest(String linking) {
        return built.resolve(linking).toString();
    }

    private Result emulated(String... words) throws Exception {
        return heterodyne(Stream.concat(Stream.of("run", "--cpu", "x86"), Stream.of(words))
                .toArray(String[]::new));
    }

    private void assertSameAsNative(int status, String... command) throws Exception {
        Result expected = execute(command);
        assertThat(expected.status()).isEqualTo(status);
        assertThat(emulated(command)).isEqualTo(expected);
    }

    @Test
    void filesMemorySignalsAndThreadsBehaveAsNatively() throws Exception {
        assertSameAsNative(9, guest("dynamic"), "calls");
    }

    @Test
    void childrenBehaveAsNatively() throws Exception {
        assertSameAsNative(KILLED_BY + 15, guest("static"), "children");
    }

    @Test
    void theFirstProcessInheritsBytesDescriptorsAndSignals() throws Exception {
        String script =
                "trap '' USR1; MARKER=$'\\xff' %s '" + guest("static") + "' $'\\xfe' '' <&- 5</dev/null | od -c";
        Result expected = shell(script.formatted(""));
        assertThat(expected.out()).contains("376", "377");
        assertThat(shell(script.formatted("\"$0\" run --cpu x86 --"))).isEqualTo(expected);
    }

    @Test
    void aWildPointerIsASegmentationFaultWithRegisters() throws Exception {
        // The JVM's heap is there.
        assertFails(
                emulated(guest("static"), "wild", "2147483664"),
                KILLED_BY + 11,
                "SIGSEGV",
                "write to 0x80000010",
                "poke+0x",
                "rdi 0000000080000010");
    }

    @Test
    void anUnknownInstructionIsShown() throws Exception {
        assertFails(emulated(guest("static"), "avx"), KILLED_BY + 4, "SIGILL", "main+0x", "c5 f8 77  vzeroupper");
    }

    @Test
    void aFileThatShrinksUnderItsMappingGivesABusError() throws Exception {
        Result result = emulated(guest("static"), "shrink");
        assertThat(result.status())
                .isEqualTo(execute(guest("static"), "shrink").status())
                .isEqualTo(KILLED_BY + 7);
        assertThat(result.err()).startsWith("heterodyne: SIGBUS");
    }

    @Test
    void aSysrootGivesTheLoaderAndCallsAreListedAndCounted() throws Exception {
        assertFails(emulated(guest("rooted")), 1, "its loader /nowhere/loader: No such file", "--sysroot");
        Path root = directory.resolve("root");
        Files.copy(
                Path.of("/lib64/ld-linux-x86-64.so.2"),
                Files.createDirectories(root.resolve("nowhere")).resolve("real"));
        Files.createSymbolicLink(root.resolve("nowhere/loader"), Path.of("/nowhere/real"));

        Result result =
                emulated("--sysroot", "root", "--strace", "--json", "run.json", "--", guest("rooted"), "unknown");

        assertThat(result.out()).isEqualTo(execute(guest("dynamic"), "unknown").out());
        assertThat(result.err())
                .containsOnlyOnce("system call 999 is not supported")
                .contains("write(1, \"syscall(999) = -1 ENOSYS\\n\", 25) = 25", "exit_group(7)");
        assertThat(directory.resolve("run.json"))
                .content()
                .matches("\\{.*\"exitStatus\": 7,.*\"instructions\": \\d{5,}, \"modelledCycles\": \\d{5,}}\n");
    }

    @Test
    void aTimeoutSaysWhereEachThreadWas() throws Exception {
        Result result = TimeLimits.raisedUntil(
                attempt -> attempt.err().contains("main+"),
                seconds -> emulated("--timeout", "" + seconds, guest("static"), "spin"));
        assertFails(result, 124, "timed out", " was at main+0x");
    }

    @Test
    void aTruncatedOrForeignFileIsRefused() throws Exception {
        byte[] whole = Files.readAllBytes(Path.of(guest("dynamic")));
        assertFails(runBytes(Arrays.copyOf(whole, 5000)), 1, "./bad: truncated ELF file");
        whole[18] = (byte) 183;
        assertFails(runBytes(whole), 1, "another processor (machine 183)");
        assertFails(runBytes("#!/bin/sh\r\n".getBytes(UTF_8)), 1, "/bin/sh\\r: No such file");
    }

    private Result runBytes(byte[] bytes) throws Exception {
        Files.setPosixFilePermissions(
                Files.write(directory.resolve("bad"), bytes), PosixFilePermissions.fromString("rwx------"));
        return emulated("./bad");
    }
}
