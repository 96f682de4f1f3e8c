package dev.heterodyne.parallelizer.offload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.heterodyne.parallelizer.Parallelizer;
import dev.heterodyne.parallelizer.Request;
import dev.heterodyne.parallelizer.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A C program run twice: as it is, and parallelized to CUDA on the stand-in header. */
record Compiled(Result result, String expected, String actual, List<String> trace) {
    static final Path SOURCES = Path.of(System.getProperty("heterodyne.root"), "parallelizer/src/test/c");

    static Compiled of(Path source, Path directory, String... flags) throws Exception {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/g++")), "g++ is not installed");
        Result result = Parallelizer.parallelize(new Request(source, Request.Output.CUDA, List.of(), List.of(), false));
        Files.write(directory.resolve("out.cu"), result.program());
        run(directory, "gcc", "-w", "-o", "sequential", source.toString(), "-lm");
        List<String> build = new ArrayList<>(
                List.of("g++", "-w", "-I" + SOURCES.resolve("cuda"), "-xc++", "-o", "parallel", "out.cu"));
        build.addAll(List.of(flags));
        run(directory, build.toArray(String[]::new));
        String expected = run(directory, "./sequential");
        String actual = run(directory, "env", "CUDA_TRACE=trace", "./parallel");
        Path trace = directory.resolve("trace");
        return new Compiled(result, expected, actual, Files.exists(trace) ? Files.readAllLines(trace) : List.of());
    }

    private static String run(Path directory, String... command) throws Exception {
        Path output = directory.resolve("output");
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        boolean ended = process.waitFor(5, TimeUnit.MINUTES);
        process.destroyForcibly();
        assertThat(ended && process.exitValue() == 0)
                .as("%s: %s", List.of(command), Files.readString(output))
                .isTrue();
        return Files.readString(output);
    }

    boolean launched(String kernel) {
        return trace.stream().anyMatch(event -> event.startsWith(kernel + " "));
    }
}
