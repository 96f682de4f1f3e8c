package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.Request;
import dev.heterodyne.parallelizer.c.CppDialect;
import dev.heterodyne.parallelizer.c.Macros;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts the output together: the run-time support, the kernels, and the program. */
final class ProgramWriter {
    private final Request request;
    private final Dialect dialect;
    private final Macros macros;
    private final List<KernelWriter> kernels;
    /** Names in the support's headers that the program has its own use for. */
    private final Set<String> taken;

    private final StringBuilder out = new StringBuilder();

    ProgramWriter(Request request, Dialect dialect, Macros macros, List<KernelWriter> kernels, Set<String> taken) {
        // For CUDA the program's names have been changed, since nvcc includes those headers itself.
        this.taken = dialect == Dialect.CUDA ? Set.of() : taken;
        this.request = request;
        this.dialect = dialect;
        this.macros = macros;
        this.kernels = kernels;
    }

    String write(String program) {
        String command = dialect == Dialect.CUDA ? "nvcc FILE.cu" : "cc FILE.c -lOpenCL -lm";
        out.append("/* Made by heterodyne parallelize. Build it with \"").append(command);
        out.append("\", and with the source's own headers in reach. */\n");
        if (!kernels.isEmpty()) {
            definitions()
                    .filter(definition -> Macros.isFeature(name(definition)))
                    .forEach(this::define);
            macros.features()
                    .forEach((name, body) -> out.append("#ifndef " + name + "\n#define " + name + body + "\n#endif\n"));
            taken.forEach(name -> out.append("#define " + name + " hd_library_" + name + "\n"));
            support();
            taken.forEach(name -> out.append("#undef " + name + "\n"));
            out.append("\n/* The program. */\n\n");
        }
        definitions().forEach(this::define);
        out.append(dialect == Dialect.CUDA ? CppDialect.PROLOGUE + program + CppDialect.EPILOGUE : program);
        Map<String, String> numbers = kernels.isEmpty() ? Map.of() : macros.usedNumbers();
        if (!numbers.isEmpty()) {
            out.append("\n\n/* The kernels hold these values. For others, parallelize the source again. */\n");
            numbers.forEach((name, value) ->
                    out.append("#ifdef " + name + "\nHD_UNCHANGED(" + name + ", " + value + ");\n#endif\n"));
        }
        return out.toString();
    }

    /** The -D options, in the bytes that clang was given. It stops at the end of a line too. */
    private Stream<String> definitions() {
        return request.definitions().stream()
                .map(definition -> definition.lines().findFirst().orElse(""))
                .map(definition -> new String(definition.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1))
                .collect(Collectors.toMap(
                        ProgramWriter::name, definition -> definition, (_, later) -> later, LinkedHashMap::new))
                .values()
                .stream();
    }

    private static String name(String definition) {
        return definition.replaceFirst("(?s)[=( ].*", "");
    }

    private void define(String definition) {
        String text = definition.contains("=") ? definition.replaceFirst("=", " ") : definition + " 1";
        out.append("#ifndef ").append(name(definition)).append("\n#define ").append(text);
        out.append(text.stripTrailing().endsWith("\\") ? "\n" : "").append("\n#endif\n");
    }

    private void support() {
        String arithmetic = resource("arithmetic.h");
        out.append('\n')
                .append(resource("types.h"))
                .append('\n')
                .append(arithmetic)
                .append('\n');
        String source = kernels.stream()
                .map(kernel -> kernel.resultDeclaration() + kernel.source())
                .collect(Collectors.joining("\n"));
        if (dialect == Dialect.CUDA) {
            out.append(resource("cuda.h")).append("\n/* The kernels. */\n\n").append(source);
        } else {
            String doubles = Pattern.compile("\\bdouble\\b|\\d\\.\\d+(E-?\\d+)?\\b")
                            .matcher(source)
                            .find()
                    ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
                    : "";
            String whole = "#pragma OPENCL FP_CONTRACT OFF\n" + doubles + arithmetic + "\n" + source;
            out.append("/* The kernels. */\n\nstatic const char hd_source[] =");
            whole.lines().forEach(line -> out.append("\n    \"").append(line).append("\\n\""));
            out.append(";\n\n");
            kernels.forEach(kernel -> out.append(kernel.resultDeclaration()));
            out.append("#define CL_TARGET_OPENCL_VERSION ")
                    .append(request.svm() ? "200" : "120")
                    .append('\n');
            out.append(resource("opencl.h")).append('\n').append(resource(request.svm() ? "svm.h" : "buffers.h"));
        }
        out.append('\n').append(resource("arrays.h"));
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(ProgramWriter.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
