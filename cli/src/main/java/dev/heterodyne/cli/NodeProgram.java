package dev.heterodyne.cli;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.ncube.link.Image;
import dev.heterodyne.ncube.toolchain.NodeCompiler;
import dev.heterodyne.parallelizer.fortran.c.NodeFortran;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Turns the file that {@code run --nodes} was given into an image. */
final class NodeProgram {
    private NodeProgram() {}

    static Image load(Path file, String buildOptions) {
        byte[] bytes;
        try {
            bytes = UserFiles.read(file, UserFiles.MAX_PROGRAM_BYTES);
        } catch (UserFiles.UnreadableException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
        if (Image.isImage(bytes)) {
            return read(file, bytes);
        }
        List<String> flags = Pattern.compile("\\s+")
                .splitAsStream(buildOptions)
                .filter(flag -> !flag.isEmpty())
                .toList();
        try {
            NodeCompiler.Result result = compile(file, bytes, flags);
            System.err.print(result.log());
            return result.image();
        } catch (CompileException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }

    static Image read(Path file, byte[] image) {
        try {
            return Image.read(image);
        } catch (CompileException e) {
            throw new Refusal(file + " " + e.getMessage());
        }
    }

    private static NodeCompiler.Result compile(Path file, byte[] text, List<String> flags) throws CompileException {
        if (NodeFortran.isFortran(file)) {
            return new NodeCompiler(List.of(NodeFortran.library())).build(List.of(NodeFortran.toC(file, flags)), flags);
        }
        if (!file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.[cs]")) {
            throw new Refusal(
                    file + ": a program for the nodes is a .c or .f file, or an image from compile --target ncube");
        }
        return new NodeCompiler(List.of()).build(List.of(new KernelCompiler.Source(file.toString(), text)), flags);
    }
}
