package dev.heterodyne.compiler.clang;

import dev.heterodyne.compiler.CompileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;

/** The headers of {@code clCompileProgram}, as files in a temporary directory. */
final class EmbeddedHeaders implements AutoCloseable {
    private final Path root;
    private final Path directory;

    /** The directory lies deep enough in the root that names which start with {@code ../} stay inside. */
    EmbeddedHeaders(Iterable<String> names) throws IOException, CompileException {
        int depth = 0;
        for (String name : names) {
            Path path = relative(name);
            int ups = 0;
            while (ups < path.getNameCount() && path.getName(ups).toString().equals("..")) {
                ups++;
            }
            depth = Math.max(depth, ups);
        }
        root = Files.createTempDirectory("heterodyne-headers");
        directory = root.resolve("inner/".repeat(depth));
    }

    private static Path relative(String name) throws CompileException {
        try {
            Path path = Path.of(name).normalize();
            if (!path.isAbsolute()) {
                return path;
            }
        } catch (InvalidPathException _) {
            // Refused below.
        }
        throw new CompileException("error: the name of the header '" + name + "' is not a relative path\n");
    }

    /** Writes the files, and returns the directory that their names are relative to. */
    Path write(Map<String, String> headers) throws IOException, CompileException {
        Files.createDirectories(directory);
        for (Map.Entry<String, String> header : headers.entrySet()) {
            Path file = directory.resolve(relative(header.getKey())).normalize();
            Files.createDirectories(file.getParent());
            Files.writeString(file, header.getValue());
        }
        return directory;
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
