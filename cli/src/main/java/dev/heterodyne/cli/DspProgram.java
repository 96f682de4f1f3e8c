package dev.heterodyne.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.hsa.Agent;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.Computer;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.pacdsp.compiler.CProgram;
import dev.heterodyne.pacdsp.image.ImageReader;
import dev.heterodyne.pacdsp.image.ImageWriter;
import dev.heterodyne.pacdsp.text.Assembler;
import dev.heterodyne.platform.Assembly;
import dev.heterodyne.platform.Setting;
import dev.heterodyne.platform.Settings;
import dev.heterodyne.platform.StandardError;
import java.nio.file.Path;
import java.util.Locale;

/** Makes a PACDSP image from OpenCL C, C or assembly, as the file's name says. */
final class DspProgram {
    private DspProgram() {}

    static byte[] compile(Path file, String options) {
        Settings settings = Settings.fromEnvironment().with(Setting.DEVICE, "pacduo", "the device");
        try (Computer computer = Assembly.start(settings, new StandardError())) {
            Agent agent = computer.agents().getFirst();
            var source = new KernelCompiler.Source(file.toString(), UserFiles.read(file, UserFiles.MAX_PROGRAM_BYTES));
            String name = source.name().toLowerCase(Locale.ROOT);
            KernelCompiler.Result result;
            if (ImageReader.isImage(source.text())) {
                throw new Refusal(file + ": this is a PACDSP image, not source");
            } else if (name.endsWith(".s") || name.endsWith(".asm")) {
                String text = new String(source.text(), UTF_8);
                result = new KernelCompiler.Result(ImageWriter.write(Assembler.assemble(source.name(), text)), "");
            } else if (name.endsWith(".c")) {
                result = CProgram.compile(source, options);
            } else {
                result = new KernelCompiler(agent.target(), computer.cacheDirectory()).build(source, options);
            }
            result.log().lines().forEach(System.err::println);
            requireRoom(file, agent, result.binary());
            return result.binary();
        } catch (UserFiles.UnreadableException | BadCodeException | CompileException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }

    private static void requireRoom(Path file, Agent agent, byte[] image) throws BadCodeException {
        try (Executable loaded = agent.load(image)) {
            for (Executable.Kernel kernel : loaded.kernels()) {
                String refusal = agent.info().refusal(kernel, 1, kernel.groupBytes());
                if (refusal != null) {
                    throw new Refusal(file + ": " + refusal);
                }
            }
        }
    }
}
