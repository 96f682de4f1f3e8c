package dev.heterodyne.ncube.toolchain;

import dev.heterodyne.compiler.CompileException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** The flags of {@code cc} that a program for the nodes may be built with. */
final class CompilerFlags {
    private static final Set<String> WITH_VALUE = Set.of("-D", "-U", "-I");
    /** The libraries are always there, and so are source lines. */
    private static final Set<String> IGNORED = Set.of("-g", "-lm");

    private static final String PASSED =
            "-O[0-3s]?|-w|-W[\\w=-]+|-std=\\w+|-ansi|-pedantic|-fwrapv|-fno-(builtin|strict-aliasing|inline)";

    private CompilerFlags() {}

    /** Clang's flags. It runs in the source's directory, so the directories in them are absolute. */
    static List<String> check(List<String> given) throws CompileException {
        List<String> flags = new ArrayList<>();
        for (Iterator<String> words = given.iterator(); words.hasNext(); ) {
            String word = words.next();
            String kind = word.substring(0, Math.min(word.length(), 2));
            if (WITH_VALUE.contains(kind)) {
                String value = word.equals(kind) && words.hasNext() ? words.next() : word.substring(kind.length());
                if (value.isEmpty()) {
                    throw refusal("the option " + kind + " needs a value");
                }
                flags.add(kind + (kind.equals("-I") ? new java.io.File(value).getAbsolutePath() : value));
            } else if (word.matches(PASSED)) {
                flags.add(word);
            } else if (!IGNORED.contains(word)) {
                throw refusal("the option " + word + " is not supported for the nCUBE");
            }
        }
        return flags;
    }

    private static CompileException refusal(String cause) {
        return new CompileException(CompileException.Reason.OPTIONS, "error: " + cause + "\n");
    }
}
