package dev.heterodyne.ncube.toolchain;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.ncube.assembly.Listing;
import dev.heterodyne.ncube.link.Assembler;
import dev.heterodyne.ncube.link.Image;
import dev.heterodyne.ncube.link.ImageLinker;
import dev.heterodyne.ncube.link.Library;
import dev.heterodyne.ncube.link.Section;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds programs for the nodes from C and from assembly text. Thread-safe. */
public final class NodeCompiler {
    private static final String ENTRY = "_start";

    /** An image, and the warnings that came with it. */
    public record Result(Image image, String log) {}

    /** Assembly text, and the warnings that came with it. */
    public record Text(String assembly, String log) {}

    private final List<Library> libraries;
    private final Map<String, String> headers = new HashMap<>();

    /** Takes the libraries that it is to have besides those of this module. */
    public NodeCompiler(List<Library> extra) {
        libraries = new ArrayList<>(extra);
        libraries.addFirst(standardLibrary());
        libraries.forEach(library -> headers.putAll(library.headers()));
    }

    /** The C library, and the cube's libraries. */
    public static Library standardLibrary() {
        return Standard.LIBRARY;
    }

    private static final class Standard {
        static final Library LIBRARY = Library.load(NodeCompiler.class, "standard.lib");
    }

    /** Compiles and links. The flags are those of {@code cc}, as far as they apply. */
    public Result build(List<KernelCompiler.Source> sources, List<String> flags) throws CompileException {
        List<String> checked = CompilerFlags.check(flags);
        StringBuilder log = new StringBuilder();
        try {
            List<List<Section>> files = new ArrayList<>();
            for (KernelCompiler.Source source : sources) {
                Translation translation = Translation.of(source, checked, headers);
                log.append(translation.log());
                files.add(Assembler.assemble(translation.definitions()));
            }
            return new Result(ImageLinker.link(files, libraries, List.of(ENTRY), List.of()), log.toString());
        } catch (CompileException e) {
            throw new CompileException(e.reason(), log + e.getMessage());
        }
    }

    /** One file's own definitions, as text that {@link #build} takes again. */
    public Text toAssembly(KernelCompiler.Source source, List<String> flags) throws CompileException {
        Translation translation = Translation.of(source, CompilerFlags.check(flags), headers);
        return new Text(Listing.of(translation.definitions()), translation.log());
    }
}
