package dev.heterodyne.x86.linux;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code execve} is to start, with its files open and its scripts resolved.
 *
 * @param name the path that was asked for
 * @param loader the program's dynamic loader, if it has one
 */
record Program(String name, ElfImage image, @Nullable ElfImage loader, List<String> arguments, List<String> environment)
        implements AutoCloseable {
    // Linux's limits.
    private static final int SCRIPT_LINE_BYTES = 256;
    private static final int MOST_SCRIPTS = 5;

    private static final int MAY_EXECUTE = 1;
    private static final int NON_BLOCKING = 0x800;

    static Program open(Names names, String name, List<String> givenArguments, List<String> environment) {
        List<String> arguments = new ArrayList<>(givenArguments.isEmpty() ? List.of("") : givenArguments);
        String path = name;
        for (int scripts = 0; scripts <= MOST_SCRIPTS; scripts++) {
            try (HostFile file = openExecutable(names, path)) {
                String start = new String(file.read(0, SCRIPT_LINE_BYTES), StandardCharsets.ISO_8859_1);
                if (!start.startsWith("#!")) {
                    var image = new ElfImage(file);
                    ElfImage loader = image.interpreter == null ? null : openLoader(names, image.interpreter);
                    file.hold();
                    return new Program(name, image, loader, arguments, environment);
                }
                arguments.set(0, path);
                arguments.addAll(0, interpreterWords(start));
                path = arguments.getFirst();
            } catch (Errno e) {
                throw path.equals(name)
                        ? e
                        : new Errno(e.number, "its interpreter " + path.replace("\r", "\\r") + ": " + e.reason());
            }
        }
        throw new Errno(Errno.ELOOP, "too many levels of #! scripts");
    }

    private static HostFile openExecutable(Names names, String path) {
        String actual = names.onHost(path, true);
        try (Scratch scratch = new Scratch()) {
            Errno.check(names.host().call(Sys.ACCESS, scratch.of(actual), MAY_EXECUTE));
        }
        HostFile file = names.host().open(actual, NON_BLOCKING);
        if (file.size() < 0) {
            file.release();
            throw new Errno(Errno.EACCES, "not a regular file");
        }
        return file;
    }

    private static ElfImage openLoader(Names names, String path) {
        try (HostFile file = openExecutable(names, path)) {
            var loader = new ElfImage(file);
            file.hold();
            return loader;
        } catch (Errno e) {
            throw new Errno(e.number, "its loader " + path + ": " + e.reason() + " (see --sysroot)");
        }
    }

    /** The interpreter, and the rest of the line as one argument if there is any. Only spaces and tabs separate. */
    private static List<String> interpreterWords(String start) {
        int end = start.indexOf('\n') < 0 ? start.length() : start.indexOf('\n');
        while (isBlank(start.charAt(end - 1))) {
            end--;
        }
        int first = skip(start, "#!".length(), end, true);
        int gap = skip(start, first, end, false);
        int rest = skip(start, gap, end, true);
        if (first == gap) {
            throw new Errno(Errno.ENOEXEC, "its #! line names no interpreter");
        }
        String interpreter = start.substring(first, gap);
        return rest == end ? List.of(interpreter) : List.of(interpreter, start.substring(rest, end));
    }

    private static int skip(String text, int from, int end, boolean blanks) {
        int at = from;
        while (at < end && isBlank(text.charAt(at)) == blanks) {
            at++;
        }
        return at;
    }

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\t';
    }

    @Override
    public void close() {
        image.file.release();
        if (loader != null) {
            loader.file.release();
        }
    }
}
