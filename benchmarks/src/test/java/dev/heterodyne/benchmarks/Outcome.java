package dev.heterodyne.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** How a command that ran in the checkout ended, with its standard output and error together. */
record Outcome(int status, String output) {
    static final Path ROOT = Path.of(System.getProperty("heterodyne.root"));

    static Outcome of(String... command) throws IOException, InterruptedException {
        Path log = Files.createTempFile("outcome", ".txt");
        var builder = new ProcessBuilder(command)
                .directory(ROOT.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("HETERODYNE_CACHE", "off");
        Process process = builder.start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES))
                    .as("%s ends", command[0])
                    .isTrue();
            return new Outcome(process.exitValue(), Files.readString(log));
        } finally {
            process.destroyForcibly();
            Files.delete(log);
        }
    }

    static Outcome onHeterodyne(String... command) throws IOException, InterruptedException {
        assumeBuilt();
        var whole = new ArrayList<>(List.of("bin/heterodyne", "run", "--"));
        whole.addAll(List.of(command));
        return of(whole.toArray(String[]::new));
    }

    static void assumeBuilt() {
        assumeTrue(Files.exists(ROOT.resolve("target/heterodyne/lib/libheterodyne.so")), "./dev build has not run");
    }

    static void assumeInstalled(String tool) throws IOException, InterruptedException {
        assumeTrue(of("sh", "-c", "command -v \"$0\"", tool).status() == 0, tool + " is not installed");
    }

    String outputOfSuccess() {
        assertThat(status).as(output).isZero();
        return output;
    }
}
