package dev.heterodyne.compiler.clang;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs a program to its end, with no shell. */
final class ChildProcess {
    private static final int MAX_OUTPUT_BYTES = 1 << 28;
    private static final int MAX_LOG_BYTES = 1 << 20;
    private static final int UNLIMITED = 0;

    /** What the host has loaded is not for clang, and no variable may change a build behind the cache's back. */
    private static final List<String> WITHHELD = List.of(
            "LD_PRELOAD", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "OBJC_INCLUDE_PATH", "CCC_OVERRIDE_OPTIONS");

    /** What a run left. */
    @SuppressWarnings("ArrayRecordComponent")
    record Outcome(int status, byte[] output, String log) {}

    private ChildProcess() {}

    /** The program must read all its input before it writes much output, as clang does. */
    static Outcome run(List<String> command, @Nullable File directory, byte[] input)
            throws IOException, InterruptedException {
        return run(command, directory, input, UNLIMITED);
    }

    /** Kills a program that takes longer than so many seconds. */
    static Outcome run(List<String> command, @Nullable File directory, byte[] input, int seconds)
            throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory);
        for (String variable : WITHHELD) {
            builder.environment().remove(variable);
        }
        Process process = builder.start();
        if (seconds != UNLIMITED) {
            CompletableFuture.delayedExecutor(seconds, TimeUnit.SECONDS).execute(process::destroyForcibly);
        }
        LogReader log = new LogReader(process.getErrorStream());
        log.start();
        try (InputStream out = process.getInputStream()) {
            feed(process, input);
            byte[] output = out.readNBytes(MAX_OUTPUT_BYTES);
            if (output.length == MAX_OUTPUT_BYTES) {
                throw new IOException("its output is longer than " + MAX_OUTPUT_BYTES + " bytes");
            }
            log.join();
            return new Outcome(process.waitFor(), output, log.text);
        } finally {
            process.destroyForcibly();
        }
    }

    private static void feed(Process process, byte[] input) {
        try (OutputStream in = process.getOutputStream()) {
            in.write(input);
        } catch (IOException _) {
            // It stopped before reading, and its log says why.
        }
    }

    private static final class LogReader extends Thread {
        private final InputStream stream;
        private String text = "";

        LogReader(InputStream stream) {
            super("heterodyne-clang-log");
            this.stream = stream;
            setDaemon(true);
        }

        @Override
        public void run() {
            try (stream) {
                text = new String(stream.readNBytes(MAX_LOG_BYTES), StandardCharsets.UTF_8);
                if (stream.transferTo(OutputStream.nullOutputStream()) > 0) {
                    text += "\nnote: the log is cut off here\n";
                }
            } catch (IOException e) {
                text += "note: the log could not be read: " + e.getMessage() + "\n";
            }
        }
    }
}
