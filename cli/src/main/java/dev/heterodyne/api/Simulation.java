package dev.heterodyne.api;

import dev.heterodyne.compiler.KernelSignature;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The run of one Oclgrind launch file. How its arguments are read depends on the kernel, so that is built first. */
final class Simulation {
    private final Emulator emulator;
    private final Path file;
    private final SimWords words;
    private final List<SimArgument> arguments = new ArrayList<>();

    private Simulation(Emulator emulator, Path file) {
        this.emulator = emulator;
        this.file = file;
        words = new SimWords(file, Emulator.read(file));
    }

    static void run(Emulator emulator, Path file, PrintStream output) {
        var simulation = new Simulation(emulator, file);
        try (Program program = emulator.open(simulation.readProgramPath())) {
            simulation.launch(program);
            simulation.arguments.forEach(argument -> argument.dump(output));
            output.flush();
        } finally {
            for (SimArgument argument : simulation.arguments) {
                if (argument.value() instanceof Buffer buffer) {
                    buffer.close();
                }
            }
        }
    }

    /** Oclgrind looks only in the working directory. */
    private Path readProgramPath() {
        String name = words.next("the program's path");
        try {
            for (Path candidate : List.of(Path.of(name), file.resolveSibling(name))) {
                if (Files.isRegularFile(candidate)) {
                    return candidate;
                }
            }
        } catch (InvalidPathException ignored) {
            // No file has such a name.
        }
        throw words.unexpected(name, "the path of a program, from the working directory or from this file's");
    }

    private void launch(Program program) {
        String name = words.next("the kernel's name");
        int kernelLine = words.line();
        Kernel kernel = at(kernelLine, () -> program.kernel(name));
        Range range = readRange();
        for (KernelSignature.Argument parameter : kernel.signature().arguments()) {
            arguments.add(SimArgument.read(words, parameter, emulator));
        }
        if (!words.atEnd()) {
            throw words.unexpected(
                    words.next("its end"), "the end of the file after the kernel's " + arguments.size() + " arguments");
        }
        try {
            kernel.launch(range, arguments.stream().map(SimArgument::value).toArray());
        } catch (EmulatorException e) {
            throw words.refusal(kernelLine, String.valueOf(e.getMessage()));
        }
    }

    private Range readRange() {
        long[] global = new long[Range.DIMENSIONS];
        for (int i = 0; i < global.length; i++) {
            global[i] = readSize("a global size", Range.MAX_SIZE);
        }
        int[] local = new int[Range.DIMENSIONS];
        for (int i = 0; i < local.length; i++) {
            local[i] = (int) readSize("a local size", Integer.MAX_VALUE);
        }
        return at(words.line(), () -> Range.of(global).inGroupsOf(local));
    }

    private long readSize(String what, long most) {
        return words.wholeNumber(words.next(what), what, 1, most);
    }

    /** Gives a refusal its place in the launch file. */
    private <T> T at(int line, Supplier<T> step) {
        try {
            return step.get();
        } catch (EmulatorException e) {
            throw words.refusal(line, String.valueOf(e.getMessage()));
        }
    }
}
