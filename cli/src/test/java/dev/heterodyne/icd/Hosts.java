package dev.heterodyne.icd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.hsa.ComputerProvider;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Installs the classes under test as a user would have them, and runs host programs through the real loader. */
final class Hosts {
    static final Path ROOT = Path.of(System.getProperty("heterodyne.root"));
    static final Path JDK = Path.of(System.getProperty("java.home"));

    /** Only there to end a host that hangs. */
    private static final int PATIENCE_MINUTES = 5;

    record Outcome(int status, String out, String err) {
        static final Outcome SILENT_SUCCESS = new Outcome(0, "", "");
    }

    private final Path directory;
    private final Path library;

    Hosts(Path directory) throws IOException {
        this.directory = directory;
        Path lib = Files.createDirectories(directory.resolve("with space/lib"));
        library = Files.copy(ROOT.resolve("opencl-runtime/target/libheterodyne.so"), lib.resolve("libheterodyne.so"));
        Files.copy(ROOT.resolve("jvm.options"), lib.resolve("jvm.options"));
        Files.copy(ROOT.resolve("opencl-runtime/src/main/c/directives.json"), lib.resolve("directives.json"));
        Files.createSymbolicLink(lib.resolveSibling("runtime"), JDK);
        Path services = Files.createDirectories(lib.resolve("provider/META-INF/services"));
        Files.writeString(services.resolve(ComputerProvider.class.getName()), TwoAgents.class.getName());
        List<String> names = new ArrayList<>(List.of("provider"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty()) {
                names.add(lib.toRealPath().relativize(Path.of(entry)).toString());
            }
        }
        Files.writeString(lib.resolve("classpath"), "# as saved on Windows\r\n\r\n" + String.join("\r\n", names));
    }

    /** JUnit warns when it has to remove a link that leads out of its directory. */
    void unlinkRuntime() throws IOException {
        Files.delete(library.getParent().resolveSibling("runtime"));
    }

    Outcome run(String host, String argument, Map<String, String> environment) throws Exception {
        Path program = directory.resolve(host);
        if (!Files.exists(program)) {
            String source = ROOT.resolve("cli/src/test/c/icd/" + host + ".c").toString();
            List<String> command = new ArrayList<>(List.of("cc", "-O1", "-Wall", "-Wextra", "-Werror", "-pthread"));
            command.addAll(List.of("-o", program.toString(), source, "-lOpenCL", "-lm"));
            assertThat(execute(command, Map.of())).isEqualTo(Outcome.SILENT_SUCCESS);
        }
        return execute(List.of(program.toString(), argument), environment);
    }

    Outcome run(String host, String argument) throws Exception {
        return run(host, argument, Map.of());
    }

    Outcome execute(List<String> command, Map<String, String> environment) throws Exception {
        Path out = directory.resolve("out");
        Path err = directory.resolve("err");
        var builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("HETERODYNE_") || name.startsWith("OCL_ICD_"));
        builder.environment().put("OCL_ICD_VENDORS", library.toString());
        builder.environment().putAll(environment);
        Process process = builder.start();
        if (!process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)) {
            process.destroyForcibly();
            throw new AssertionError(command + " hangs: " + Files.readString(err));
        }
        return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
    }
}
