package dev.heterodyne.compiler.library.build;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.compiler.clang.BuildOptions;
import dev.heterodyne.compiler.clang.Clang;
import dev.heterodyne.compiler.library.DeviceLibrary;
import dev.heterodyne.compiler.llvm.LlvmModule;
import dev.heterodyne.compiler.llvm.Symbol;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Compiles each unit of the device library to LLVM IR text, and indexes their functions. */
public final class UnitCompiler {
    private UnitCompiler() {}

    /** Takes the output directory, the source directory, and other directories whose change makes the output stale. */
    public static void main(String[] args) throws IOException, CompileException {
        Path output = Files.createDirectories(Path.of(args[0]));
        List<Path> sources = new ArrayList<>();
        long sharedChange = 0;
        for (int i = 1; i < args.length; i++) {
            for (Path file : filesUnder(Path.of(args[i]))) {
                if (file.toString().endsWith(".cl")) {
                    sources.add(file);
                } else {
                    sharedChange = Math.max(sharedChange, file.toFile().lastModified());
                }
            }
        }
        Set<String> defined = new HashSet<>();
        List<String> index = new ArrayList<>();
        for (Path source : sources) {
            String unit = source.getFileName().toString().replace(".cl", "");
            File text = output.resolve(unit + ".ll").toFile();
            if (text.lastModified() <= Math.max(sharedChange, source.toFile().lastModified())) {
                Files.write(text.toPath(), compile(source));
            }
            index.add(indexLine(unit, new LlvmModule(Files.readAllBytes(text.toPath())), defined));
        }
        Files.write(output.resolve(DeviceLibrary.INDEX), index);
    }

    private static List<Path> filesUnder(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** Without source lines, so that a message about the library's code names the line of the program's call. */
    private static byte[] compile(Path file) throws IOException, CompileException {
        KernelCompiler.Source source = new KernelCompiler.Source(file.toString(), Files.readAllBytes(file));
        BuildOptions options = BuildOptions.parse("-cl-std=CL2.0 -Werror");
        return Clang.locate().compile(source, options, Map.of(), false).text();
    }

    private static String indexLine(String unit, LlvmModule module, Set<String> defined) throws CompileException {
        StringBuilder line = new StringBuilder(unit).append(' ');
        for (Symbol symbol : module.symbols()) {
            if (symbol.kind() == Symbol.Kind.FUNCTION && symbol.linkage() == Symbol.Linkage.EXTERNAL) {
                if (!defined.add(symbol.name())) {
                    throw new CompileException(unit + ".cl: error: another unit also defines " + symbol.name() + "\n");
                }
                line.append(symbol.name()).append(' ');
            }
        }
        return line.toString();
    }
}
