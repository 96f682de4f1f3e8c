package dev.heterodyne.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that go with {@code --cpu x86}. They become the arguments of that CPU's launcher. */
final class CpuOptions {
    static final int LAST_PORT = 65535;

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    @Option(
            names = "--sysroot",
            paramLabel = "DIR",
            description = "With --cpu x86: look for the program's loader, libraries and other files here first.")
    @Nullable
    Path sysroot;

    @Option(names = "--strace", description = "With --cpu x86: list the system calls on standard error.")
    boolean strace;

    @Option(
            names = "--gdb",
            paramLabel = "PORT",
            description = "With --cpu x86: wait for gdb on this port of 127.0.0.1, or with 0 on any that is free.")
    @Nullable
    Integer gdbPort;

    /** Tells bin/heterodyne what to put before the program. */
    void printPlan(PlatformOptions platform, String program) {
        List<String> words = new ArrayList<>();
        if (sysroot != null) {
            words.add("--sysroot=" + sysroot);
        }
        if (strace) {
            words.add("--strace");
        }
        if (gdbPort != null) {
            if (gdbPort < 0 || gdbPort > LAST_PORT) {
                throw new ParameterException(command.commandLine(), "--gdb takes a port from 0 to " + LAST_PORT);
            }
            words.add("--gdb=" + gdbPort);
        }
        if (!platform.emulatesCpu()) {
            if (!words.isEmpty()) {
                throw new ParameterException(
                        command.commandLine(), words.getFirst().split("=", -1)[0] + " needs --cpu x86");
            }
            return;
        }
        if (program.toLowerCase(Locale.ROOT).endsWith(".sim")) {
            throw new ParameterException(command.commandLine(), "a .sim file has no program for --cpu x86 to run");
        }
        if (sysroot != null && !Files.isDirectory(sysroot)) {
            throw new Refusal("--sysroot " + sysroot + ": not a directory");
        }
        words.add("--");
        System.out.println(words.stream().map(Shell::quote).collect(Collectors.joining(" ", "heterodyne_cpu=(", ")")));
    }
}
