package dev.heterodyne.parallelizer.spmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.heterodyne.parallelizer.Request;
import dev.heterodyne.parallelizer.spmd.plan.Options;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Node programs under MPICH print what gfortran makes of their sources. Bounds are checked in both. */
class NodeProgramTest {
    private static final int HANG_MINUTES = 3;

    private record Run(int status, String output) {}

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"calls", "io", "sparse", "sweeps"})
    void keepsTheResultsOf(String name) throws Exception {
        agree(resource(name + ".f"), name.equals("io") ? resource("io.in") : "", name.equals("sweeps") ? 4 : 3);
    }

    @ParameterizedTest
    @ValueSource(longs = {1})
    void keepsTheResultsOfTheRandomProgramOfSeed(long seed) throws Exception {
        agree(new RandomPrograms(seed).program(15), "", 2);
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = NodeProgramTest.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
    }

    private void agree(String text, String input, int ranks) throws Exception {
        Path source = Files.writeString(directory.resolve("source.f"), text);
        Files.writeString(directory.resolve("input"), input);
        Files.writeString(
                directory.resolve("node.f"),
                Parallelized.of(source, Request.Output.SPMD, Options.DEFAULT).program());
        assertThat(run("mpif77.mpich -O0 -w -fcheck=bounds node.f -o node")).isEqualTo(new Run(0, ""));
        assertThat(run("gfortran -w -std=legacy -fcheck=bounds source.f -o source"))
                .isEqualTo(new Run(0, ""));
        Run expected = run("./source");
        assertThat(expected.output()).isNotBlank();
        assertThat(run("mpiexec.mpich -launcher fork -hosts 127.0.0.1 -iface lo -n " + ranks + " ./node"))
                .isEqualTo(expected);
    }

    private Run run(String command) throws Exception {
        Path output = directory.resolve("output");
        ProcessBuilder builder = new ProcessBuilder(command.split(" ", -1))
                .directory(directory.toFile())
                .redirectInput(directory.resolve("input").toFile())
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("UCX_TLS", "self,sm");
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            return abort(builder.command().getFirst() + " is not installed");
        }
        boolean ended = process.waitFor(HANG_MINUTES, TimeUnit.MINUTES);
        process.destroy();
        assertThat(ended).as(command).isTrue();
        return new Run(process.exitValue(), Files.readString(output, StandardCharsets.ISO_8859_1));
    }
}
