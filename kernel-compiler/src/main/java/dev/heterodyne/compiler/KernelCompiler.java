package dev.heterodyne.compiler;

import dev.heterodyne.core.ir.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns OpenCL C into the binary of one target. One instance may be used from several threads. */
public final class KernelCompiler {
    /** The extensions that programs may use. */
    public static final List<String> EXTENSIONS = List.of(
            "cl_khr_byte_addressable_store",
            "cl_khr_fp64",
            "cl_khr_global_int32_base_atomics",
            "cl_khr_global_int32_extended_atomics",
            "cl_khr_local_int32_base_atomics",
            "cl_khr_local_int32_extended_atomics",
            "cl_khr_int64_base_atomics",
            "cl_khr_int64_extended_atomics");

    /**
     * The text of a program.
     *
     * @param name what messages call it
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Source(String name, byte[] text) {}

    /** A binary, and the warnings that came with it. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Result(byte[] binary, String log) {}

    /** How far a binary has come. */
    public enum BinaryKind {
        OBJECT,
        LIBRARY,
        EXECUTABLE
    }

    public KernelCompiler(Target target, @Nullable Path cacheDirectory) {}

    /** Compiles and links one source to the target's binary. */
    public Result build(Source source, String options) throws CompileException {
        throw notBuilt();
    }

    /** Compiles one source to an object. The headers map names in {@code #include} lines to their text. */
    public Result compile(Source source, String options, Map<String, String> headers) throws CompileException {
        throw notBuilt();
    }

    /** Links objects and libraries to the target's binary or, with {@code -create-library}, to a library. */
    public Result link(List<byte[]> objects, String options) throws CompileException {
        throw notBuilt();
    }

    /** Whatever is not one of our objects or libraries counts as an executable, for the agent to judge. */
    public static BinaryKind kindOf(byte[] binary) {
        return BinaryKind.EXECUTABLE;
    }

    /** Translates functions that take and return scalars and call no built-in. */
    public static Program translateLibrary(Source source, String options) throws CompileException {
        throw notBuilt();
    }

    private static CompileException notBuilt() {
        return new CompileException("error: the OpenCL C compiler is not built yet");
    }
}
