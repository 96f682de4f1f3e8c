package dev.heterodyne.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A directory in which a test runs the assembled product as a user would. */
abstract class Sandbox {
    static final Path CHECKOUT = Path.of(System.getProperty("heterodyne.root"));
    static final Path LAYOUT = CHECKOUT.resolve("target/heterodyne");
    static final String SQUARES = "kernel void k(global int *a) { int i = get_global_id(0); a[i] = i * i; }\n";

    private static final int HANG_MINUTES = 3;

    record Result(int status, String out, String err) {
        static Result printing(String out) {
            return new Result(0, out, "");
        }
    }

    @TempDir
    Path directory;

    final Map<String, String> environment = new HashMap<>();
    Path launcher = CHECKOUT.resolve("bin/heterodyne");

    @BeforeEach
    void requireLayout() {
        assumeTrue(Files.isDirectory(LAYOUT), "needs ./dev build");
        environment.put("HETERODYNE_CACHE", directory.resolve("cache").toString());
    }

    static void requireTool(String name) {
        assumeTrue(
                List.of(System.getenv("PATH").split(File.pathSeparator, -1)).stream()
                        .anyMatch(entry -> Files.isExecutable(Path.of(entry, name))),
                name + " is not installed");
    }

    Path write(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text);
    }

    void compileHost() throws Exception {
        try (InputStream source = Sandbox.class.getResourceAsStream("host.c")) {
            Files.copy(source, directory.resolve("host.c"));
        }
        assertThat(execute("cc", "-Wall", "-Werror", "-o", "host", "host.c", "-lOpenCL"))
                .isEqualTo(Result.printing(""));
    }

    Result heterodyne(String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(launcher.toString()));
        command.addAll(List.of(arguments));
        return execute(command.toArray(String[]::new));
    }

    /** Runs a script in which {@code $0} is the launcher. */
    Result shell(String script) throws Exception {
        return execute("bash", "-c", script, launcher.toString());
    }

    Result execute(String... command) throws Exception {
        Path out = directory.resolve("stdout");
        Path err = directory.resolve("stderr");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        process.getOutputStream().close();
        if (!process.waitFor(HANG_MINUTES, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            throw new AssertionError("hangs: " + List.of(command));
        }
        var result = new Result(
                process.exitValue(),
                new String(Files.readAllBytes(out), UTF_8),
                new String(Files.readAllBytes(err), UTF_8));
        assertThat(result.err()).doesNotContain("\tat ", "Exception");
        return result;
    }

    static void assertFails(Result result, int status, String... messageParts) {
        assertThat(result.err()).startsWith("heterodyne: ").contains(messageParts);
        assertThat(result.out()).isEmpty();
        assertThat(result.status()).isEqualTo(status);
    }
}
