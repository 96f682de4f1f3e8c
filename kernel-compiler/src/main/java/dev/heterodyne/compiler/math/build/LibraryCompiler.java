package dev.heterodyne.compiler.math.build;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.text.IrPrinter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Compiles the OpenCL C sources to one file of IR text for each function, so that a kernel parses only its own. */
public final class LibraryCompiler {

    private LibraryCompiler() {}

    /** Takes the output directory, the source directory, and other directories whose change makes the output stale. */
    public static void main(String[] args) throws IOException, CompileException {
        Path output = Path.of(args[0]);
        Path sources = Path.of(args[1]);
        Path index = output.resolve("index.txt");
        if (index.toFile().lastModified() > lastChange(Arrays.asList(args).subList(1, args.length))) {
            return;
        }
        Files.createDirectories(output);
        List<String> names = new ArrayList<>();
        for (String unit : unitsIn(sources)) {
            KernelCompiler.Source source = new KernelCompiler.Source(unit, Files.readAllBytes(sources.resolve(unit)));
            Program library = KernelCompiler.translateLibrary(source, "-Werror -I \"" + sources + "\"");
            for (Function function : library.functions()) {
                Files.writeString(output.resolve(function.name() + ".ir"), IrPrinter.print(withCallees(function)));
                names.add(function.name());
            }
        }
        Files.write(index, names);
    }

    private static List<String> unitsIn(Path sources) throws IOException {
        try (Stream<Path> files = Files.list(sources)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".cl"))
                    .sorted()
                    .toList();
        }
    }

    private static long lastChange(List<String> directories) throws IOException {
        long latest = 0;
        for (String directory : directories) {
            try (Stream<Path> files = Files.walk(Path.of(directory))) {
                latest = files.map(Path::toFile).mapToLong(File::lastModified).reduce(latest, Math::max);
            }
        }
        return latest;
    }

    private static Program withCallees(Function function) {
        Set<Function> functions = new LinkedHashSet<>();
        addAfterCallees(function, functions);
        Program program = new Program();
        program.functions().addAll(functions);
        return program;
    }

    private static void addAfterCallees(Function function, Set<Function> functions) {
        for (Block block : function.blocks()) {
            for (Instr instr : block.body()) {
                if (instr.op() == Op.CALL) {
                    addAfterCallees(instr.callee(), functions);
                }
            }
        }
        functions.add(function);
    }
}
