package dev.heterodyne.parallelizer.spmd;

import dev.heterodyne.parallelizer.Parallelizer;
import dev.heterodyne.parallelizer.Request;
import dev.heterodyne.parallelizer.Result;
import dev.heterodyne.parallelizer.spmd.plan.Options;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** A source file put through the parallelizer. */
record Parallelized(String program, List<Result.LoopReport> loops) {
    static Parallelized of(Path source, Request.Output output, Options options) {
        Result result = Parallelizer.parallelize(new Request(source, output, List.of(), List.of(), false, options));
        return new Parallelized(new String(result.program(), StandardCharsets.ISO_8859_1), result.loops());
    }

    /** Each line is a statement, or a directive if it starts with one's sentinel; a number first is a label. */
    static Path write(Path directory, String lines) throws IOException {
        String text = lines.lines()
                .map(line -> line.startsWith("!HPF$")
                        ? line
                        : Character.isDigit(line.charAt(0)) ? line.replaceFirst(" ", "      ") : "      " + line)
                .collect(Collectors.joining("\n", "", "\n"));
        return Files.writeString(directory.resolve("source.f"), text);
    }

    List<String> directives() {
        return program.lines()
                .filter(line -> line.startsWith("!HPF$"))
                .map(line -> line.substring("!HPF$".length()).strip())
                .toList();
    }

    List<String> mappings() {
        return directives().stream()
                .filter(line -> !line.startsWith("INDEPENDENT"))
                .toList();
    }

    /** The program without its support routines. */
    String own() {
        return program.substring(0, program.indexOf("SUBROUTINE HPF_"));
    }
}
