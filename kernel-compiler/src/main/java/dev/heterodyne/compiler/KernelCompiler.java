package dev.heterodyne.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.compiler.clang.BuildOptions;
import dev.heterodyne.compiler.clang.Clang;
import dev.heterodyne.compiler.clang.SourceText;
import dev.heterodyne.compiler.lower.Linker;
import dev.heterodyne.compiler.lower.ProgramLowering;
import dev.heterodyne.core.ir.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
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
            "cl_khr_int64_extended_atomics",
            "cl_khr_3d_image_writes",
            "cl_khr_depth_images",
            "cl_khr_image2d_from_buffer",
            "cl_khr_srgb_image_writes",
            "cl_khr_fp16",
            "cl_khr_subgroups",
            "cl_khr_il_program");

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

    private final Target target;
    private final boolean checked;
    private final @Nullable ProgramCache cache;
    private final @Nullable String identity;

    /** With a directory, the results of {@link #build} are kept there for later processes. */
    public KernelCompiler(Target target, @Nullable Path cacheDirectory) {
        this(target, cacheDirectory, false);
    }

    /** Code that is to be checked is not optimised, and says more about itself. */
    public KernelCompiler(Target target, @Nullable Path cacheDirectory, boolean checked) {
        this.checked = checked;
        this.target = target;
        identity = cacheDirectory == null
                ? null
                : BuildIdentity.of(KernelCompiler.class, Program.class, target.getClass());
        cache = cacheDirectory == null || identity == null ? null : new ProgramCache(cacheDirectory);
    }

    private BuildOptions parse(String options) throws CompileException {
        BuildOptions parsed = BuildOptions.parse(options);
        parsed = target.favoursFusing() ? parsed : parsed.withoutContraction();
        return checked ? parsed.forChecking() : parsed;
    }

    /** Compiles and links one source to the target's binary. */
    public Result build(Source source, String options) throws CompileException {
        BuildOptions parsed = parse(options);
        Clang clang = Clang.locate();
        if (cache == null) {
            return build(clang, source, options, parsed);
        }
        byte[] key = cacheKey(clang, source, options, parsed);
        Result result = cache.find(key);
        if (result == null) {
            result = build(clang, source, options, parsed);
            // A header may have been edited while clang ran.
            if (Arrays.equals(key, cacheKey(clang, source, options, parsed))) {
                cache.store(key, result);
            }
        }
        return result;
    }

    private Result build(Clang clang, Source source, String options, BuildOptions parsed) throws CompileException {
        Clang.Output output = clang.compile(source, parsed, Map.of(), true);
        try {
            Program program = lower(List.of(output.text()));
            program.notes().add(new Recipe(source.name(), source.text(), options).toNote());
            return new Result(target.generate(program, parsed.switches()), output.log());
        } catch (CompileException e) {
            throw new CompileException(output.log() + e.getMessage());
        }
    }

    /** All that a build depends on. What files and the clock contribute shows in the preprocessed text. */
    private byte[] cacheKey(Clang clang, Source source, String options, BuildOptions parsed) throws CompileException {
        List<byte[]> parts = new ArrayList<>();
        parts.add((identity + target.name() + checked + "\n" + clang.identity()).getBytes(UTF_8));
        parts.add(source.name().getBytes(UTF_8));
        parts.add(source.text());
        parts.add(options.getBytes(UTF_8));
        if (!SourceText.isSelfContained(source.text()) || !SourceText.isSelfContained(parts.getLast())) {
            Clang.Output expanded = clang.preprocess(source, parsed);
            parts.add(expanded.text());
            parts.add(expanded.log().getBytes(UTF_8));
        }
        return Container.CACHE_ENTRY.pack(parts);
    }

    /** Compiles one source to an object. The headers map names in {@code #include} lines to their text. */
    public Result compile(Source source, String options, Map<String, String> headers) throws CompileException {
        BuildOptions parsed = parse(options);
        Clang.Output output = Clang.locate().compile(source, parsed, headers, true);
        return new Result(
                Container.OBJECT.pack(List.of(Switch.remember(output.text(), parsed.switches()))), output.log());
    }

    /** Compiles the bitcode that {@code SpirvTranslator} has made to an object. */
    public Result compileBitcode(byte[] bitcode, String options) throws CompileException {
        BuildOptions parsed = BuildOptions.parse(options);
        byte[] text = Clang.locate().compileBitcode(bitcode, parsed);
        return new Result(Container.OBJECT.pack(List.of(Switch.remember(text, parsed.switches()))), "");
    }

    /** Links objects and libraries to the target's binary or, with {@code -create-library}, to a library. */
    public Result link(List<byte[]> objects, String options) throws CompileException {
        boolean library = BuildOptions.linksLibrary(options);
        List<byte[]> modules = new ArrayList<>();
        for (int i = 0; i < objects.size(); i++) {
            Container format = Container.LIBRARY.isFormatOf(objects.get(i)) ? Container.LIBRARY : Container.OBJECT;
            try {
                modules.addAll(format.unpack(objects.get(i)));
            } catch (CompileException e) {
                throw new CompileException("error: input " + (i + 1) + " " + e.getMessage() + "\n");
            }
        }
        if (!library) {
            return new Result(target.generate(lower(modules), Switch.rememberedBy(modules)), "");
        }
        // A library may lack definitions, but not have one twice.
        Linker.link(modules);
        return new Result(Container.LIBRARY.pack(modules), "");
    }

    private Program lower(List<byte[]> modules) throws CompileException {
        return ProgramLowering.kernels(Linker.link(modules), checked);
    }

    /** Whatever is not one of our objects or libraries counts as an executable, for the agent to judge. */
    public static BinaryKind kindOf(byte[] binary) {
        if (Container.OBJECT.isFormatOf(binary)) {
            return BinaryKind.OBJECT;
        }
        return Container.LIBRARY.isFormatOf(binary) ? BinaryKind.LIBRARY : BinaryKind.EXECUTABLE;
    }

    /**
     * Translates functions that take and return scalars, without source lines. Static functions are inlined, and calls
     * of {@code noinline} functions stay calls.
     */
    public static Program translateLibrary(Source source, String options) throws CompileException {
        BuildOptions parsed = BuildOptions.parse(options);
        Clang.Output output = Clang.locate().compile(source, parsed, Map.of(), false);
        return ProgramLowering.functions(Linker.link(List.of(output.text())));
    }
}
