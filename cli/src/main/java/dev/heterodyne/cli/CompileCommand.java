package dev.heterodyne.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.api.Emulator;
import dev.heterodyne.api.Program;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.UserFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "compile", description = "Compile a program to a device's machine code.")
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
            description = "The instruction set.")
    Machine target;

    @Option(names = "-S", description = "Write assembly text, not a binary.")
    boolean assembly;

    @Option(names = "-o", required = true, paramLabel = "OUT", description = "The file to write.")
    Path output;

    @Option(names = "--build-options", paramLabel = "OPTIONS", description = "The options of clBuildProgram.")
    String buildOptions = "";

    @Parameters(
            index = "0",
            paramLabel = "FILE",
            description = "OpenCL C; for hsail also HSAIL text (.hsail);"
                    + " for pacdsp and ncube also C (.c) or assembly (.s), and for ncube Fortran (.f).")
    Path source;

    @Parameters(index = "1..*", paramLabel = "MORE", description = "For ncube: more files of the same program.")
    List<Path> more = new ArrayList<>();

    @Spec
    CommandSpec command;

    private byte[] assembleHsail() {
        try {
            return dev.heterodyne.hsail.Assembler.assemble(
                    UserFiles.read(source, UserFiles.MAX_PROGRAM_BYTES), source.toString());
        } catch (UserFiles.UnreadableException | BadCodeException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public Integer call() throws IOException {
        if (target == Machine.NCUBE && NodeProgram.isSource(source) && (more.isEmpty() || !assembly)) {
            return compileForNodes();
        } else if (!more.isEmpty()) {
            throw new ParameterException(
                    command.commandLine(), "only a program for the nodes, without -S, may have several files");
        }
        if (target == Machine.PACDSP) {
            OutputFile.requireDistinct(output, source);
            byte[] image = DspProgram.compile(source, buildOptions);
            OutputFile.write(output, assembly ? Emulator.disassemble(image).getBytes(UTF_8) : image);
            return 0;
        }
        OutputFile.requireDistinct(output, source);
        if (target == Machine.HSAIL
                && source.toString().toLowerCase(Locale.ROOT).endsWith(".hsail")) {
            byte[] brig = assembleHsail();
            OutputFile.write(output, assembly ? Emulator.disassemble(brig).getBytes(UTF_8) : brig);
            return 0;
        }
        try (Emulator emulator = Emulator.builder()
                .device(target.name().toLowerCase(Locale.ROOT))
                .open()) {
            Program program = emulator.build(source, buildOptions);
            program.log().lines().forEach(System.err::println);
            byte[] binary = program.binary();
            OutputFile.write(output, assembly ? Emulator.disassemble(binary).getBytes(UTF_8) : binary);
        }
        return 0;
    }

    private int compileForNodes() throws IOException {
        List<Path> files = new ArrayList<>(more);
        files.addFirst(source);
        for (Path file : files) {
            OutputFile.requireDistinct(output, file);
        }
        OutputFile.write(
                output,
                assembly
                        ? NodeProgram.toAssembly(source, buildOptions).getBytes(UTF_8)
                        : NodeProgram.build(files, buildOptions).toBytes());
        return 0;
    }
}
