package dev.heterodyne.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.parallelizer.Result;
import java.nio.file.Files;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest extends Sandbox {
    @Test
    void helpAndVersionGoToStandardOutput() throws Exception {
        assertThat(heterodyne("--help").out()).contains("run", "compile", "disasm", "devices", "env");
        assertThat(heterodyne("run", "--help").out()).contains("--timeout", "-- PROGRAM");
        assertThat(heterodyne("--version").out()).matches("heterodyne \\d+\\.\\d+\\.\\d+\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            frobnicate                              | 2 | frobnicate
            run                                     | 2 | PROGRAM
            run --threads                           | 2 | --threads
            run --threads 0 -- true                 | 2 | --threads must be a whole number from 1
            run --timeout=5s -- true                | 2 | --timeout must be a number of seconds
            run --device gpu -- true                | 2 | --device must be hsail, pacduo or ncube
            run --fast -- true                      | 2 | --fast
            compile --target hsail k.cl             | 2 | -o
            env --cpu x86                           | 1 | no variable selects --cpu x86
            run --strace -- true                    | 2 | --strace needs --cpu x86
            run --nodes 4 -- ring.c                 | 1 | ring.c: No such file or directory
            run --nodes 48 -- ring.c                | 1 | the nearest valid counts are 32 and 64
            run --nodes many -- ring.c              | 2 | --nodes must be a whole number
            run --network torus -- true             | 2 | --network must be one of hypercube, ring
            profile -o /proc/out -- true            | 1 | /proc/out: cannot be written
            check --checkers races,speed -- true    | 2 | speed
            check --suppressions absent -- true     | 1 | absent: No such file or directory
            check --json absent/out -- true         | 1 | absent/out: cannot be written
            compare -- true                         | 2 | --with
            compare --with simd --ulps -1 -- true   | 2 | --ulps
            compile --target pacdsp -o out k.cl     | 1 | k.cl: No such file or directory
            run -- ./absent                         | 1 | ./absent: No such file or directory
            run -- absent-command                   | 1 | absent-command: command not found
            run -- ./                               | 1 | Is a directory
            run -- absent.sim                       | 1 | absent.sim: No such file or directory
            run --platform absent.json -- true      | 1 | absent.json: No such file or directory
            compile --target hsail -o out absent.cl | 1 | absent.cl: No such file or directory
            disasm .                                | 1 | .: Is a directory
            """)
    void aWrongCommandGetsItsStatusAndOneMessage(String command, int status, String message) throws Exception {
        assertFails(heterodyne(command.split(" ", -1)), status, message);
    }

    @Test
    void devicesFollowsThePlatformFile() throws Exception {
        write("p.json", "{\"agents\": {\"hsail\": {\"name\": \"Tiny\", \"groupMemoryBytes\": 2048}}}");
        assertThat(heterodyne("devices", "--platform", "p.json", "--json", "out.json")
                        .out())
                .startsWith("hsail: Tiny\n")
                .contains("2 KiB");
        assertThat(directory.resolve("out.json")).content().contains("\"groupMemoryBytes\" : 2048");
    }

    @Test
    void aDamagedPlatformFileStopsTheRunBeforeItStarts() throws Exception {
        write("p.json", "{\n\"agents\": {\"hsail\": {\n\"computeUnits\": -1}}}");
        assertFails(heterodyne("run", "--platform", "p.json", "--", "echo", "ran"), 1, "p.json:3: \"computeUnits\"");
    }

    @Test
    void theExportsOfEnvSelectThePlatformFromAnyDirectory() throws Exception {
        requireTool("clinfo");
        write("it's $(p).json", "{\"agents\": {\"hsail\": {\"name\": \"Tiny\"}}}");
        Result result = shell("eval \"$(\"$0\" env --platform it*.json)\"; cd /; clinfo --list");
        assertThat(result.out().lines()).hasSize(4).element(1).asString().endsWith("Tiny");
        assertThat(result.err()).isEmpty();
    }

    @Test
    void compiledCodeRunsAndDisassemblesToTheAssemblyText() throws Exception {
        write("k.cl", SQUARES);
        compileHost();
        assertThat(heterodyne("compile", "--target", "hsail", "-o", "k.brig", "k.cl"))
                .isEqualTo(Result.printing(""));
        assertThat(heterodyne("run", "--", "./host", "binary", "k.brig")).isEqualTo(Result.printing("0 1 4 9\n"));
        heterodyne("compile", "--target", "hsail", "-S", "-o", "k.hsail", "k.cl");
        assertThat(heterodyne("disasm", "k.brig").out())
                .contains("st_global_")
                .isEqualTo(Files.readString(directory.resolve("k.hsail")));
        assertFails(heterodyne("compile", "--target", "hsail", "-o", "out", "k.brig"), 1, "k.brig: this is BRIG");
    }

    @Test
    void aFailedCompileGivesTheLogAndLosesNoFile() throws Exception {
        write("k.cl", "kernel void k() {\n  undeclared = 1;\n}\n");
        write("out", "older");
        assertFails(heterodyne("compile", "--target", "hsail", "-o", "out", "k.cl"), 1, "k.cl:2:", "undeclared");
        assertFails(heterodyne("compile", "--target", "hsail", "-o", "./k.cl", "k.cl"), 1, "overwrite the input");
        assertThat(directory.resolve("out")).hasContent("older");
    }

    @Test
    void aDamagedBinaryIsRefusedEverywhere() throws Exception {
        write("k.cl", SQUARES);
        heterodyne("compile", "--target", "hsail", "-o", "k.brig", "k.cl");
        byte[] binary = Files.readAllBytes(directory.resolve("k.brig"));
        Files.write(directory.resolve("k.brig"), Arrays.copyOf(binary, binary.length / 2));
        write("k.sim", "k.brig k 4 1 1 1 1 1 <size=16 fill=0>");
        compileHost();
        assertFails(heterodyne("disasm", "k.brig"), 1, "k.brig: ");
        assertFails(heterodyne("run", "--", "k.sim"), 1, "k.brig: ");
        assertThat(heterodyne("run", "--", "./host", "binary", "k.brig").out()).endsWith(": -42\n");
    }

    @Test
    void aMissingClangIsNamedWithItsInstallCommand() throws Exception {
        write("k.cl", SQUARES);
        Result result = shell("mkdir path; cp \"$(type -P env)\" \"$(type -P readlink)\" path;"
                + " PATH=$PWD/path \"$0\" compile --target hsail -o out k.cl");
        assertFails(result, 1, "clang", "install");
    }
}
