package dev.heterodyne.compiler.clang;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Turns plain C into LLVM IR text for a little-endian ILP32 machine that passes every argument on its stack. */
public final class PlainC {
    private static final List<String> FLAGS = List.of(
            // Of clang's targets, this one has that convention, and a char with a sign as on the usual hosts.
            "--target=i386-unknown-elf",
            "-msse2",
            "-mlong-double-64",
            // For this one clang unrolls only short loops of a known length, and those whole.
            "-mtune=i386",
            "-U__i386__",
            "-U__i386",
            "-Ui386",
            "-U__SSE__",
            "-U__SSE2__",
            "-U__MMX__",
            "-nostdlibinc",
            "-S",
            "-emit-llvm",
            "-O2",
            "-fno-pic",
            "-fcommon",
            "-fno-stack-protector",
            "-fno-math-errno",
            // Later releases make intrinsics with two results of these.
            "-fno-builtin-modf",
            "-fno-builtin-modff",
            "-fno-builtin-modfl",
            "-ffp-contract=off",
            "-gline-tables-only",
            "-gno-column-info",
            "-fdebug-compilation-dir=/",
            "-fno-color-diagnostics",
            "-fno-crash-diagnostics",
            // Later releases refuse these, which old programs are full of.
            "-Wno-error=implicit-function-declaration",
            "-Wno-error=implicit-int",
            "-Wno-error=int-conversion",
            "-Wno-error=incompatible-pointer-types");

    /** An -O among the caller's flags would undo these if it came after them. */
    private static final List<String> LAST_FLAGS = List.of(
            "-fno-vectorize",
            "-fno-slp-vectorize",

            // Two calls that are merged have no line, and a report of where a program waits needs one.
            "-mllvm",
            "-simplifycfg-sink-common=false",
            "-mllvm",
            "-simplifycfg-hoist-common=false",
            "-xc",
            "-o",
            "-",
            "-");

    private PlainC() {}

    /**
     * Compiles one file, in the directory of that file.
     *
     * @param flags clang's own, which the caller has checked
     * @param systemHeaders the text of each header by its name
     */
    public static Clang.Output compile(
            KernelCompiler.Source source, List<String> flags, Map<String, String> systemHeaders)
            throws CompileException {
        try (EmbeddedHeaders headers = new EmbeddedHeaders(systemHeaders.keySet())) {
            List<String> arguments = new ArrayList<>(FLAGS);
            arguments.addAll(flags);
            arguments.addAll(List.of("-isystem", headers.write(systemHeaders).toString()));
            arguments.addAll(LAST_FLAGS);
            return Clang.locate()
                    .run(arguments, Clang.directoryOf(source), SourceText.named("", source.name(), source.text()));
        } catch (IOException e) {
            throw new CompileException("error: cannot write the C library's headers: " + e + "\n");
        }
    }
}
