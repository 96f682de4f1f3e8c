package dev.heterodyne.ncube.toolchain;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.compiler.math.MathLibrary;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.pass.Cloner;
import dev.heterodyne.ncube.assembly.Binding;
import dev.heterodyne.ncube.assembly.Definition;
import dev.heterodyne.ncube.assembly.Statement;
import dev.heterodyne.ncube.codegen.CodeGenerator;
import dev.heterodyne.ncube.link.Assembler;
import dev.heterodyne.ncube.link.Library;
import dev.heterodyne.ncube.link.Section;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Compiles a directory of C and assembly files to a library, when Heterodyne is built. Its {@code include} directory has the
 * headers that programs see. The code has no source lines, so that reports name the program's.
 */
public final class LibraryBuilder {
    /** In this directory, a loop in {@code memset} must not become a call of that. */
    private static final String C_LIBRARY = "libc";
    /** The front end calls these without the C library's knowledge. */
    private static final List<String> IMPLIED_MATH = List.of("fmod_f32", "fmod_f64", "pown_f32", "pown_f64");

    private LibraryBuilder() {}

    /** Takes the output file, the source directory, and other directories whose change makes the output stale. */
    public static void main(String[] args) throws IOException, CompileException {
        Path output = Path.of(args[0]);
        Path root = Path.of(args[1]);
        List<Path> watched = new ArrayList<>();
        for (String directory : Arrays.asList(args).subList(1, args.length)) {
            watched.addAll(filesUnder(Path.of(directory)));
        }
        if (watched.stream()
                .anyMatch(
                        file -> file.toFile().lastModified() >= output.toFile().lastModified())) {
            Files.createDirectories(output.toAbsolutePath().getParent());
            Files.write(output, build(root, filesUnder(root)).toBytes());
        }
    }

    private static List<Path> filesUnder(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** Compiles some of the files under a directory. */
    public static Library build(Path root, List<Path> files) throws IOException, CompileException {
        Path include = root.resolve("include");
        Map<String, String> own = new TreeMap<>();
        for (Path header : Files.isDirectory(include) ? filesUnder(include) : List.<Path>of()) {
            own.put(include.relativize(header).toString(), Files.readString(header));
        }
        boolean isStandard = Files.isDirectory(root.resolve(C_LIBRARY));
        Map<String, String> headers = new HashMap<>(
                isStandard ? Map.of() : NodeCompiler.standardLibrary().headers());
        headers.putAll(own);
        List<List<Section>> compiled = new ArrayList<>();
        for (Path file : files) {
            if (file.toString().matches(".*\\.[cs]")) {
                compiled.add(compile(file, file.startsWith(root.resolve(C_LIBRARY)), headers));
            }
        }
        if (isStandard) {
            compiled.add(sharedMath(compiled));
        }
        return new Library(own, compiled);
    }

    private static List<Section> compile(Path file, boolean isCLibrary, Map<String, String> headers)
            throws IOException, CompileException {
        List<String> flags = new ArrayList<>(List.of("-g0", "-Wall", "-Werror"));
        if (isCLibrary) {
            flags.addAll(List.of("-fno-builtin", "-fno-strict-aliasing"));
        }
        KernelCompiler.Source source = new KernelCompiler.Source(file.toString(), Files.readAllBytes(file));
        List<Definition> definitions = Translation.of(source, flags, headers).definitions();
        for (Definition definition : definitions) {
            definition.body().removeIf(statement -> statement instanceof Statement.Line);
        }
        return Assembler.assemble(definitions);
    }

    /** Those of the kernels' math functions that some files call. */
    private static List<Section> sharedMath(List<List<Section>> files) throws CompileException {
        List<String> names = new ArrayList<>(IMPLIED_MATH);
        files.forEach(file -> file.forEach(section -> addReferences(section, names)));
        Map<String, Section> sections = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            Optional<Function> shared = sections.containsKey(name) ? Optional.empty() : MathLibrary.find(name);
            if (shared.isPresent()) {
                Definition definition = CodeGenerator.function(Cloner.copy(shared.get()), Binding.WEAK);
                Section section = Assembler.assemble(List.of(definition)).getFirst();
                sections.put(name, section);
                addReferences(section, names);
            }
        }
        return List.copyOf(sections.values());
    }

    private static void addReferences(Section section, List<String> names) {
        for (Section.Relocation relocation : section.relocations()) {
            if (relocation.symbol().matches("\\w+_f(32|64)")) {
                names.add(relocation.symbol());
            }
        }
    }
}
