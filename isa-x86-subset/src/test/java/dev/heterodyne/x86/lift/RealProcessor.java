package dev.heterodyne.x86.lift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The host's processor, through runner.c. A test that needs it is skipped on another kind of host, or with no compiler. */
final class RealProcessor implements AutoCloseable {
    private static final int MOST_CASES = 64;

    private final MappedByteBuffer batch;
    private final Process runner;

    RealProcessor(Path directory) throws IOException, InterruptedException {
        assumeTrue(
                System.getProperty("os.arch").equals("amd64")
                        && System.getProperty("os.name").equals("Linux"),
                "the host is not x86-64 Linux");
        Path program = build(directory);
        Path shared = directory.resolve("batch");
        try (FileChannel file = FileChannel.open(
                shared, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            batch = file.map(FileChannel.MapMode.READ_WRITE, 0, placeOf(MOST_CASES));
        }
        runner = new ProcessBuilder(program.toString(), shared.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    static boolean isIntels() {
        try {
            return Files.readString(Path.of("/proc/cpuinfo")).contains("GenuineIntel");
        } catch (IOException e) {
            return abort("the host's processor is unknown: " + e);
        }
    }

    private static Path build(Path directory) throws IOException, InterruptedException {
        Path source = directory.resolve("runner.c");
        try (InputStream text = RealProcessor.class.getResourceAsStream("runner.c")) {
            Files.copy(text, source);
        }
        Path program = directory.resolve("runner");
        List<String> command = new ArrayList<>(List.of(
                "cc",
                "-O1",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-D_GNU_SOURCE",
                "-fno-stack-protector",
                "-mno-red-zone",
                "-fPIE",
                "-pie",
                "-Wl,-z,now",
                "-o",
                program.toString(),
                source.toString()));
        Map.of(
                        "CODE",
                        Layout.CODE,
                        "CODE_BYTES",
                        Layout.CODE_BYTES,
                        "DATA",
                        Layout.DATA,
                        "DATA_BYTES",
                        Layout.DATA_BYTES,
                        "FS_BASE",
                        Layout.FS_BASE,
                        "GS_BASE",
                        Layout.GS_BASE,
                        "MOST_CASES",
                        MOST_CASES)
                .forEach((name, value) -> command.add("-D" + name + "=" + value + "L"));
        Process compiler;
        try {
            compiler = new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException missing) {
            return abort("there is no C compiler");
        }
        String said = new String(compiler.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(compiler.waitFor()).as(said).isZero();
        return program;
    }

    private static int placeOf(int index) {
        return Layout.CODE_BYTES + index * State.BYTES;
    }

    /** How a program ends from each of some states. */
    List<State> run(byte[] program, List<State> starts) throws IOException {
        batch.put(0, Layout.codeAround(program));
        for (int i = 0; i < starts.size(); i++) {
            batch.put(placeOf(i), starts.get(i).bytes.array());
        }
        runner.getOutputStream().write(starts.size());
        runner.getOutputStream().flush();
        assertThat(runner.getInputStream().read()).as("the runner's answer").isEqualTo(starts.size());
        List<State> ends = new ArrayList<>();
        for (int i = 0; i < starts.size(); i++) {
            State end = new State(new byte[State.BYTES]);
            batch.get(placeOf(i), end.bytes.array());
            if (end.isComplete()) {
                // A Trap is at its instruction, and the processor is past it.
                end.set(State.RIP, end.get(State.RIP) - 1);
            }
            ends.add(end);
        }
        return ends;
    }

    @Override
    public void close() {
        runner.destroyForcibly();
    }
}
