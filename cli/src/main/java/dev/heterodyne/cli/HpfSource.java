package dev.heterodyne.cli;

import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.parallelizer.fortran.c.NodeFortran;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of an HPF program, in which the distributions of arrays and templates can be changed. */
record HpfSource(String text) {
    private static final String DISTRIBUTE = "(?im)^[C!*]HPF\\$[ \\t]*DISTRIBUTE[ \\t]*";
    private static final String FORMATS = "(?<formats>\\((?:[\\w ,*+-]|\\([\\w ,*/+-]*\\))+\\))";

    /** The directive as a statement, and as an attribute. */
    private static final List<Pattern> DIRECTIVES = List.of(
            Pattern.compile(DISTRIBUTE + "(?<name>\\w+)[ \\t]*" + FORMATS),
            Pattern.compile(DISTRIBUTE + FORMATS + "[\\w \\t]*::[ \\t]*(?<name>\\w+)"));

    private static final int LONGEST_FORMATS = 50;

    /** Null unless the file is Fortran that distributes something. */
    static @Nullable HpfSource in(Path file) {
        if (!NodeFortran.isFortran(file) || !Files.isRegularFile(file)) {
            return null;
        }
        var source = new HpfSource(read(file));
        return Pattern.compile(DISTRIBUTE).matcher(source.text).find() ? source : null;
    }

    /** One character for each byte, so that what is written back is what was read. */
    static String read(Path file) {
        try {
            return new String(UserFiles.read(file, UserFiles.MAX_PROGRAM_BYTES), StandardCharsets.ISO_8859_1);
        } catch (UserFiles.UnreadableException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }

    /** By the name, in capitals, of what is distributed. */
    Map<String, String> distributions() {
        Map<String, String> found = new TreeMap<>();
        for (Pattern directive : DIRECTIVES) {
            for (Matcher match = directive.matcher(text); match.find(); ) {
                found.put(match.group("name").toUpperCase(Locale.ROOT), match.group("formats"));
            }
        }
        return found;
    }

    HpfSource with(String name, String formats) {
        if (!distributions().containsKey(name.toUpperCase(Locale.ROOT))) {
            throw new Refusal("the program does not distribute \"" + UserFiles.excerpt(name) + "\", but "
                    + String.join(", ", distributions().keySet()));
        }
        if (formats.length() > LONGEST_FORMATS || !formats.matches(FORMATS)) {
            throw new Refusal("a distribution is written like (*,BLOCK) or (CYCLIC(4)), not \""
                    + UserFiles.excerpt(formats) + "\"");
        }
        String changed = text;
        for (Pattern directive : DIRECTIVES) {
            changed = directive
                    .matcher(changed)
                    .replaceAll(match -> Matcher.quoteReplacement(
                            match.group("name").equalsIgnoreCase(name)
                                    ? match.group().replace(match.group("formats"), formats)
                                    : match.group()));
        }
        return new HpfSource(changed);
    }
}
