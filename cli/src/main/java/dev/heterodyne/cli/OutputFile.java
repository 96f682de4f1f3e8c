package dev.heterodyne.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.heterodyne.analysis.report.Members;
import dev.heterodyne.hsa.UserFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Writes a command's result once it is complete, so that a failed command leaves an older file as it was. */
final class OutputFile {
    private static final int JSON_VERSION = 1;

    private OutputFile() {}

    static void write(Path file, byte[] bytes) {
        try {
            Files.write(file, bytes);
        } catch (IOException e) {
            throw new Refusal(file + ": " + UserFiles.cause(e));
        }
    }

    static void writeJson(Path file, Members members) throws IOException {
        writeObject(file, json -> {
            json.writeNumberField("version", JSON_VERSION);
            members.write(json);
        });
    }

    /** For JSON in a format that is not ours. */
    static void writeObject(Path file, Members members) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = new JsonFactory().createGenerator(bytes).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            members.write(json);
            json.writeEndObject();
            json.writeRaw('\n');
        }
        write(file, bytes.toByteArray());
    }

    /** Refuses before a long run an output that could not be written after it. */
    static void requireWritable(Path output) {
        Path holder = Files.exists(output) ? output : output.toAbsolutePath().getParent();
        if (Files.isDirectory(output) || holder == null || !Files.isWritable(holder)) {
            throw new Refusal(output + ": cannot be written");
        }
    }

    /** Refuses an output that is one of the command's inputs. */
    static void requireDistinct(Path output, @Nullable Path input) throws IOException {
        if (input != null && Files.isRegularFile(output) && Files.exists(input) && Files.isSameFile(output, input)) {
            throw new Refusal(output + ": the output would overwrite the input");
        }
    }
}
