package dev.heterodyne.parallelizer.fortran;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The compiler that ours is compared with. */
final class Gfortran {
    record Run(int status, String output) {}

    private Gfortran() {}

    static Run run(Path directory, String source, String input) throws IOException, InterruptedException {
        Path file = Files.writeString(directory.resolve("peer.f"), source, StandardCharsets.ISO_8859_1);
        Path program = directory.resolve("peer");
        Process compiler;
        try {
            compiler = new ProcessBuilder("gfortran", "-w", "-std=legacy", "-o", program.toString(), file.toString())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            return abort("gfortran is not installed");
        }
        String log = new String(compiler.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1);
        assertThat(compiler.waitFor()).as(log).isZero();
        Process process = new ProcessBuilder(program.toString())
                .redirectInput(
                        Files.writeString(directory.resolve("input"), input).toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1);
        return new Run(process.waitFor(), output);
    }
}
