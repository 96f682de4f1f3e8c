package dev.heterodyne.compiler.clang;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.Switch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The options of section 5.8.4 of OpenCL 2.0, checked. Nothing else reaches clang.
 *
 * @param standard the value of {@code -cl-std}
 * @param flags what clang understands as it is
 * @param includeDirectories the values of {@code -I}, in order
 * @param debug whether {@code -g} asks for the causes of failed device enqueues
 */
public record BuildOptions(
        String standard,
        List<String> flags,
        List<String> includeDirectories,
        boolean optimize,
        boolean debug,
        Set<Switch> switches) {
    public static BuildOptions parse(String options) throws CompileException {
        List<String> flags = new ArrayList<>();
        List<String> directories = new ArrayList<>();
        Set<Switch> switches = new LinkedHashSet<>();
        boolean optimize = true;
        boolean debug = false;
        String standard = "CL1.2";
        for (Iterator<String> words = split(options).iterator(); words.hasNext(); ) {
            String word = words.next();
            switch (word) {
                case "-w",
                        "-Werror",
                        "-cl-uniform-work-group-size",
                        "-cl-single-precision-constant",
                        "-cl-mad-enable",
                        "-cl-no-signed-zeros",
                        "-cl-unsafe-math-optimizations",
                        "-cl-finite-math-only",
                        "-cl-fast-relaxed-math" -> flags.add(word);
                case "-cl-std=CL1.0", "-cl-std=CL1.1", "-cl-std=CL1.2", "-cl-std=CL2.0", "-cl-std=CL3.0" ->
                    standard = word.substring("-cl-std=".length());
                case "-cl-opt-disable" -> optimize = false;
                // These allow what we have no use for, or ask for what we always do.
                case "-cl-denorms-are-zero", "-cl-strict-aliasing" -> {}
                case "-cl-fp32-correctly-rounded-divide-sqrt", "-cl-kernel-arg-info" -> {}
                case "-g" -> debug = true;
                default -> {
                    Switch named = Switch.named(word);
                    if (named != null) {
                        switches.add(named);
                    } else if (word.startsWith("-D")) {
                        flags.add("-D" + valueOf(word, words));
                    } else if (word.startsWith("-I")) {
                        directories.add(valueOf(word, words));
                    } else if (word.startsWith("-cl-std=")) {
                        throw refusal(
                                word + " is not supported: the versions are CL1.0, CL1.1, CL1.2, CL2.0 and CL3.0");
                    } else {
                        throw refusal("unknown build option '" + word + "'");
                    }
                }
            }
        }
        return new BuildOptions(standard, flags, directories, optimize, debug, switches);
    }

    /** The same for code that is to be checked, in which nothing is optimised and variables keep their names. */
    public BuildOptions forChecking() {
        List<String> more = new ArrayList<>(flags);
        more.add("-fno-discard-value-names");
        return new BuildOptions(standard, more, includeDirectories, false, debug, switches);
    }

    public BuildOptions withoutContraction() {
        List<String> more = new ArrayList<>(flags);
        more.add("-ffp-contract=off");
        return new BuildOptions(standard, more, includeDirectories, optimize, debug, switches);
    }

    /** Checks the options of section 5.8.5, and tells whether they ask for a library. */
    public static boolean linksLibrary(String options) throws CompileException {
        List<String> words = split(options);
        for (String word : words) {
            switch (word) {
                case "-create-library", "-enable-link-options" -> {}
                // Permissions to be less exact, which come too late to use. The specification has both spellings.
                case "-cl-denorms-are-zero", "-cl-no-signed-zeros", "-cl-no-signed-zeroes" -> {}
                case "-cl-unsafe-math-optimizations", "-cl-finite-math-only", "-cl-fast-relaxed-math" -> {}
                default -> throw refusal("unknown link option '" + word + "'");
            }
        }
        boolean library = words.contains("-create-library");
        if (!library && words.contains("-enable-link-options")) {
            throw refusal("-enable-link-options needs -create-library");
        }
        return library;
    }

    private static String valueOf(String option, Iterator<String> rest) throws CompileException {
        String value = option.length() > 2 ? option.substring(2) : rest.hasNext() ? rest.next() : "";
        if (value.isEmpty()) {
            throw refusal(option + " needs a value");
        }
        return value;
    }

    /** Splits at white space. Double quotes group, and a backslash makes a quote, a space or a backslash plain. */
    private static List<String> split(String options) throws CompileException {
        if (options.indexOf('\0') >= 0) {
            throw refusal("the options hold a NUL character");
        }
        List<String> words = new ArrayList<>();
        int at = 0;
        while (at < options.length()) {
            if (Character.isWhitespace(options.charAt(at))) {
                at++;
            } else {
                StringBuilder word = new StringBuilder();
                at = readWord(options, at, word);
                words.add(word.toString());
            }
        }
        return words;
    }

    private static int readWord(String options, int start, StringBuilder word) throws CompileException {
        boolean quoted = false;
        int at = start;
        while (at < options.length() && (quoted || !Character.isWhitespace(options.charAt(at)))) {
            char c = options.charAt(at++);
            if (c == '\\' && at < options.length() && "\" \\".indexOf(options.charAt(at)) >= 0) {
                word.append(options.charAt(at++));
            } else if (c == '"') {
                quoted = !quoted;
            } else {
                word.append(c);
            }
        }
        if (quoted) {
            throw refusal("a quotation mark in the options is not closed");
        }
        return at;
    }

    private static CompileException refusal(String cause) {
        return new CompileException(CompileException.Reason.OPTIONS, "error: " + cause + "\n");
    }
}
