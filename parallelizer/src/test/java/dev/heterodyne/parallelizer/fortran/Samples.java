package dev.heterodyne.parallelizer.fortran;

import dev.heterodyne.parallelizer.fortran.parse.FortranReader;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The sample programs, and short sources written inline. */
final class Samples {
    static final List<String> NAMES = List.of("control", "numbers", "formats", "files", "arrays");
    private static final Pattern STATEMENT = Pattern.compile("(?:(\\d+) )?(.*)");

    private Samples() {}

    static String text(String name) {
        try (InputStream in = Samples.class.getResourceAsStream(name + ".f")) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Puts statements that are parted by " | " into columns, continuing the long ones. */
    static String columns(String statements) {
        StringBuilder text = new StringBuilder();
        for (String line : statements.split(" \\| ", -1)) {
            Matcher parts = STATEMENT.matcher(line);
            if (line.startsWith("!") || !parts.matches()) {
                text.append(line);
            } else {
                text.append("%5s ".formatted(Objects.toString(parts.group(1), "")));
                text.append(parts.group(2).replaceAll("(.{66})(?=.)", "$1\n     &"));
            }
            text.append('\n');
        }
        return text.toString();
    }

    static List<Unit> read(String text) {
        return new FortranReader().read("t.f", text);
    }
}
