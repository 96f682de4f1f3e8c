package dev.heterodyne.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.api.Emulator;
import dev.heterodyne.api.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compile", description = "Compile OpenCL C to a device's machine code.")
@SuppressWarnings("NullAway.Init")
final class CompileCommand implements Callable<Integer> {
    enum Machine {
        HSAIL,
        PACDSP,
        NCUBE
    }

    @Option(
            names = "--target",
            required = true,
            paramLabel = "hsail|pacdsp|ncube",
            description = "Only hsail is built yet.")
    Machine target;

    @Option(names = "-S", description = "Write assembly text, not a binary.")
    boolean assembly;

    @Option(names = "-o", required = true, paramLabel = "OUT", description = "The file to write.")
    Path output;

    @Option(names = "--build-options", paramLabel = "OPTIONS", description = "The options of clBuildProgram.")
    String buildOptions = "";

    @Parameters(paramLabel = "FILE", description = "OpenCL C source.")
    Path source;

    @Override
    public Integer call() throws IOException {
        if (target != Machine.HSAIL) {
            throw Refusal.notBuilt("the " + target.name().toLowerCase(Locale.ROOT) + " target");
        }
        OutputFile.requireDistinct(output, source);
        try (Emulator emulator = Emulator.builder().device("hsail").open()) {
            Program program = emulator.build(source, buildOptions);
            program.log().lines().forEach(System.err::println);
            byte[] binary = program.binary();
            OutputFile.write(output, assembly ? Emulator.disassemble(binary).getBytes(UTF_8) : binary);
        }
        return 0;
    }
}
