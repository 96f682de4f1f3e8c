package dev.heterodyne.compiler.clang;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns OpenCL C into LLVM IR text. It calls the driver: the flags of {@code -cc1} change between releases. */
public final class Clang {
    /** A variable that is added to the IR of a source compiled with {@code -g}, so that an object remembers it. */
    public static final String DEBUG_MARK = "heterodyne.debug";

    private static final String OVERRIDE = "HETERODYNE_CLANG";
    static final int OLDEST = 14;
    static final int NEWEST_LOOKED_FOR = 40;
    private static final String ADVICE =
            "Install clang " + OLDEST + " or later (sudo apt-get install clang), or name one in " + OVERRIDE + ".\n";

    private static final List<String> LANGUAGE = List.of(
            // Under C99's rule an inline function has no definition, and a call that clang does not inline would fail.
            "-fgnu89-inline", "-fno-color-diagnostics", "-fno-crash-diagnostics");

    private static final List<String> CODE = List.of(
            "-S",
            "-emit-llvm",
            "-cl-kernel-arg-info",
            "-gno-column-info",
            "-fdebug-compilation-dir=/",
            "-ffp-contract=on",
            // There is no C library: printf must not become puts, nor a loop memset.
            "-fno-builtin",
            // Recursion has to stay visible, to be refused.
            "-fno-optimize-sibling-calls",
            // A table for a switch would be a variable in the private address space.
            "-fno-jump-tables");

    private static final List<String> OPTIMIZED = List.of(
            "-O2",
            // Our SIMD lanes are work-items, so vectors within one would only be split again. A later -O2 would undo
            // these.
            "-fno-vectorize",
            "-fno-slp-vectorize",
            // We inline every call anyway, and clang can only free an array from memory if it does so first.
            "-mllvm",
            "-inline-threshold=20000",
            // Sinking would merge the barriers of two branches, and accesses to different buffers.
            "-mllvm",
            "-simplifycfg-sink-common=false");

    /** Not -O0, which would leave out the bodies of extern inline functions and not mark the inline ones. */
    private static final List<String> UNOPTIMIZED = List.of("-O1", "-Xclang", "-disable-llvm-passes");

    /** IR text, and the warnings that came with it. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Output(byte[] text, String log) {}

    private final File executable;

    private Clang(File executable) {
        this.executable = executable.getAbsoluteFile();
    }

    /** Finds the clang that the environment names, or else the one on the search path. */
    public static Clang locate() throws CompileException {
        return locate(System.getenv(OVERRIDE), searchPath());
    }

    static String searchPath() {
        return Objects.requireNonNullElse(System.getenv("PATH"), "/usr/bin:/bin");
    }

    static Clang locate(@Nullable String override, String searchPath) throws CompileException {
        boolean overridden = override != null && !override.isEmpty();
        File found = find(override != null && overridden ? override : "clang", searchPath);
        for (int version = NEWEST_LOOKED_FOR; found == null && !overridden && version >= OLDEST; version--) {
            found = find("clang-" + version, searchPath);
        }
        if (found == null) {
            throw missing(
                    overridden
                            ? OVERRIDE + " names " + override + ", which is not a program"
                            : "clang is not installed");
        }
        return new Clang(found);
    }

    static @Nullable File find(String name, String searchPath) {
        for (String directory : searchPath.split(":", -1)) {
            File file = name.contains("/") ? new File(name) : new File(directory.isEmpty() ? "." : directory, name);
            if (file.isFile() && file.canExecute()) {
                return file;
            }
        }
        return null;
    }

    /** Text that changes when another clang is installed. */
    public String identity() {
        return executable + " " + executable.length() + " " + executable.lastModified();
    }

    /**
     * Compiles one source.
     *
     * @param withLines whether the IR is to say which line each instruction is from
     */
    public Output compile(
            KernelCompiler.Source source, BuildOptions options, Map<String, String> headers, boolean withLines)
            throws CompileException {
        List<String> flags = new ArrayList<>(CODE);
        flags.addAll(options.optimize() ? OPTIMIZED : UNOPTIMIZED);
        flags.add(withLines ? "-gline-tables-only" : "-g0");
        Output output;
        if (headers.isEmpty()) {
            output = run(source, options, flags, directoryOf(source));
        } else {
            try (EmbeddedHeaders files = new EmbeddedHeaders(headers.keySet())) {
                output = run(source, options, flags, files.write(headers).toFile());
            } catch (IOException e) {
                throw new CompileException("error: cannot write the embedded headers: " + e + "\n");
            }
        }
        requireRecent(output.text(), "\n!llvm.ident");
        return options.debug() ? marked(output) : output;
    }

    private static Output marked(Output output) {
        String text = new String(output.text(), StandardCharsets.ISO_8859_1);
        String mark = "@" + DEBUG_MARK + " = internal constant i8 1\n";
        return new Output((text + mark).getBytes(StandardCharsets.ISO_8859_1), output.log());
    }

    /** Turns bitcode into text, as if it had been compiled with our flags. */
    public byte[] compileBitcode(byte[] bitcode, BuildOptions options) throws CompileException {
        byte[] plain = convert(bitcode, UNOPTIMIZED);
        if (!options.optimize()) {
            return plain;
        }
        // The flags of CODE reach the optimiser as attributes of functions, which bitcode from elsewhere lacks.
        String text = new String(plain, StandardCharsets.ISO_8859_1)
                .replaceAll("(?m)^(attributes #\\d+ = \\{.*?) noinline(?: optnone)?", "$1")
                .replaceAll(
                        "(?m)^attributes #\\d+ = \\{",
                        "$0 \"no-builtins\" \"no-jump-tables\"=\"true\" \"disable-tail-calls\"=\"true\"");
        return convert(text.getBytes(StandardCharsets.ISO_8859_1), OPTIMIZED);
    }

    private byte[] convert(byte[] module, List<String> flags) throws CompileException {
        List<String> command =
                new ArrayList<>(List.of(executable.getPath(), "--target=spir64", "-xir", "-S", "-emit-llvm"));
        command.addAll(flags);
        command.addAll(List.of("-w", "-fno-color-diagnostics", "-fno-crash-diagnostics", "-o", "-", "-"));
        ChildProcess.Outcome outcome = execute(command, null, module);
        if (outcome.status() != 0 || outcome.output().length == 0) {
            throw new CompileException("error: " + executable + " cannot read what llvm-spirv made of the module; is it"
                    + " older than that tool?\n" + outcome.log());
        }
        return outcome.output();
    }

    /** The source with its includes and macros expanded. */
    public Output preprocess(KernelCompiler.Source source, BuildOptions options) throws CompileException {
        return run(source, options, List.of("-E", "-dD", options.optimize() ? "-O2" : "-O1"), directoryOf(source));
    }

    /** Runs clang with the caller's own arguments, for what it writes to its standard output. */
    public Output invoke(List<String> arguments, byte[] input) throws CompileException {
        List<String> command = new ArrayList<>(List.of(executable.getPath()));
        command.addAll(List.of("-fno-color-diagnostics", "-fno-crash-diagnostics"));
        command.addAll(arguments);
        ChildProcess.Outcome outcome = execute(command, null, input);
        if (outcome.status() != 0) {
            throw new CompileException(outcome.log()
                    + (outcome.log().contains("error") ? "" : executable + " failed with status " + outcome.status()));
        }
        return new Output(outcome.output(), outcome.log());
    }

    /** A source that is named after its file finds the headers beside it. */
    static @Nullable File directoryOf(KernelCompiler.Source source) {
        File parent = new File(source.name()).getParentFile();
        return parent != null && parent.isDirectory() ? parent : null;
    }

    /** Clang looks for the headers of its standard input in its working directory first. */
    private Output run(KernelCompiler.Source source, BuildOptions options, List<String> flags, @Nullable File home)
            throws CompileException {
        List<String> command = new ArrayList<>(Dialect.flags(options.standard()));
        command.addAll(LANGUAGE);
        command.addAll(flags);
        command.addAll(options.flags());
        command.add("-I.");
        for (String directory : options.includeDirectories()) {
            command.add("-I" + new File(directory).getAbsolutePath());
        }
        command.addAll(List.of("-I" + new File("").getAbsolutePath(), "-o", "-", "-"));
        return run(command, home, SourceText.named(Dialect.PRELUDE, source.name(), source.text()));
    }

    Output run(List<String> arguments, @Nullable File home, byte[] input) throws CompileException {
        List<String> command = new ArrayList<>(arguments);
        command.addFirst(executable.getPath());
        ChildProcess.Outcome outcome = execute(command, home, input);
        // A host that reaps all its children hides the status from us, but a failed run writes nothing.
        if (outcome.status() == 0 && outcome.output().length > 0) {
            return new Output(outcome.output(), outcome.log());
        }
        requireRecent(
                execute(List.of(executable.getPath(), "--version"), null, new byte[0])
                        .output(),
                "");
        boolean explained = outcome.log().contains("error");
        throw new CompileException(outcome.log()
                + (explained ? "" : "error: " + executable + " failed with status " + outcome.status() + "\n"));
    }

    private ChildProcess.Outcome execute(List<String> command, @Nullable File directory, byte[] input)
            throws CompileException {
        try {
            return ChildProcess.run(command, directory, input);
        } catch (IOException e) {
            throw new CompileException("error: cannot run " + executable + ": " + e.getMessage() + "\n");
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CompileException("error: the build was interrupted\n");
        }
    }

    /** Finds the version in a text, after the first occurrence of a marker. */
    private void requireRecent(byte[] bytes, String marker) throws CompileException {
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        String label = "clang version ";
        int at = text.indexOf(label, text.indexOf(marker));
        if (at < 0) {
            throw missing(executable + " is not clang");
        }
        int version = 0;
        for (int i = at + label.length(); i < text.length() && Character.isDigit(text.charAt(i)); i++) {
            version = 10 * version + text.charAt(i) - '0';
        }
        if (version < OLDEST) {
            throw missing(executable + " is version " + version + ", which is too old");
        }
    }

    private static CompileException missing(String cause) {
        return new CompileException(CompileException.Reason.COMPILER_MISSING, "error: " + cause + ". " + ADVICE);
    }
}
