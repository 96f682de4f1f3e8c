package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.ncube.link.Library;
import dev.heterodyne.ncube.link.Section;
import dev.heterodyne.ncube.toolchain.NodeCompiler;
import dev.heterodyne.parallelizer.fortran.parse.FortranReader;
import dev.heterodyne.parallelizer.fortran.tree.FortranException;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Fortran as a source for the nodes' C compiler. */
public final class NodeFortran {
    private NodeFortran() {}

    public static boolean isFortran(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.(f|for|ftn|f77|hpf)");
    }

    /** The run-time library, which the compiler must be given. */
    public static Library library() {
        return Library.load(NodeFortran.class, "fortran.lib");
    }

    /** A reader that knows the files of the nodes' libraries, such as mpif.h. */
    public static FortranReader reader(List<Path> includeDirectories) {
        return new FortranReader(
                includeDirectories,
                name -> name.equals("mpif.h")
                        ? NodeCompiler.standardLibrary().headers().get(name)
                        : null);
    }

    /**
     * All of a program's Fortran files as one of C, named after the first.
     *
     * @param flags the compiler's, of which only {@code -I} matters here
     * @param hasOtherFiles whether C or assembly files will be linked in, which may define any procedure
     */
    public static KernelCompiler.Source toC(List<Path> files, List<String> flags, boolean hasOtherFiles)
            throws CompileException {
        List<Path> directories = new ArrayList<>();
        for (int i = 0; i < flags.size(); i++) {
            if (flags.get(i).startsWith("-I")) {
                directories.add(Path.of(
                        flags.get(i).equals("-I") && i + 1 < flags.size()
                                ? flags.get(i + 1)
                                : flags.get(i).substring(2)));
            }
        }
        Set<String> supplied = NodeCompiler.standardLibrary().files().stream()
                .flatMap(List::stream)
                .map(Section::name)
                .collect(Collectors.toSet());
        try {
            FortranReader reader = reader(directories);
            List<Unit> units =
                    files.stream().flatMap(file -> reader.read(file).stream()).toList();
            FortranReader.requireDistinctNames(units);
            String text = CTranslator.translate(units, name -> hasOtherFiles || supplied.contains(name));
            return new KernelCompiler.Source(files.getFirst().toString(), text.getBytes(StandardCharsets.US_ASCII));
        } catch (FortranException e) {
            throw new CompileException(e.getMessage() + "\n");
        }
    }
}
