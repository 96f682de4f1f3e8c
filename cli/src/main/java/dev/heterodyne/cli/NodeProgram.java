package dev.heterodyne.cli;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.ncube.link.Image;
import dev.heterodyne.ncube.toolchain.NodeCompiler;
import dev.heterodyne.parallelizer.fortran.c.NodeFortran;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Turns the files that {@code run --nodes} and {@code compile --target ncube} were given into an image. */
final class NodeProgram {
    private NodeProgram() {}

    static Image load(Path file, String buildOptions) {
        byte[] bytes = bytesOf(file);
        return Image.isImage(bytes) ? read(file, bytes) : build(List.of(file), buildOptions);
    }

    static Image read(Path file, byte[] image) {
        try {
            return Image.read(image);
        } catch (CompileException e) {
            throw new Refusal(file + " " + e.getMessage());
        }
    }

    static boolean isSource(Path file) {
        return NodeFortran.isFortran(file)
                || file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.[cs]");
    }

    static Image build(List<Path> files, String buildOptions) {
        List<String> flags = wordsOf(buildOptions);
        try {
            NodeCompiler.Result result = compilerFor(files).build(sourcesOf(files, flags), flags);
            System.err.print(result.log());
            return result.image();
        } catch (CompileException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }

    static String toAssembly(Path file, String buildOptions) {
        List<String> flags = wordsOf(buildOptions);
        try {
            NodeCompiler.Text result = compilerFor(List.of(file))
                    .toAssembly(sourcesOf(List.of(file), flags).getFirst(), flags);
            System.err.print(result.log());
            return result.assembly();
        } catch (CompileException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }

    private static List<String> wordsOf(String options) {
        return Pattern.compile("\\s+")
                .splitAsStream(options)
                .filter(flag -> !flag.isEmpty())
                .toList();
    }

    /** Assembly text may have come from Fortran. */
    private static NodeCompiler compilerFor(List<Path> files) {
        boolean onlyC = files.stream().allMatch(file -> file.toString().endsWith(".c"));
        return new NodeCompiler(onlyC ? List.of() : List.of(NodeFortran.library()));
    }

    private static List<KernelCompiler.Source> sourcesOf(List<Path> files, List<String> flags) throws CompileException {
        List<KernelCompiler.Source> sources = new ArrayList<>();
        List<Path> fortran = new ArrayList<>();
        for (Path file : files) {
            if (!isSource(file)) {
                throw new Refusal(
                        file + ": a program for the nodes is a .c or .f file, or an image from compile --target ncube");
            }
            if (NodeFortran.isFortran(file)) {
                fortran.add(file);
            } else {
                sources.add(new KernelCompiler.Source(file.toString(), bytesOf(file)));
            }
        }
        if (!fortran.isEmpty()) {
            sources.add(NodeFortran.toC(fortran, flags, !sources.isEmpty()));
        }
        return sources;
    }

    private static byte[] bytesOf(Path file) {
        try {
            return UserFiles.read(file, UserFiles.MAX_PROGRAM_BYTES);
        } catch (UserFiles.UnreadableException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }
}
