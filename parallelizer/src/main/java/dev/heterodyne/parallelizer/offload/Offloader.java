package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.Request;
import dev.heterodyne.parallelizer.Result;
import dev.heterodyne.parallelizer.analysis.Analysis;
import dev.heterodyne.parallelizer.c.CppDialect;
import dev.heterodyne.parallelizer.c.Edits;
import dev.heterodyne.parallelizer.c.Macros;
import dev.heterodyne.parallelizer.c.Program;
import dev.heterodyne.parallelizer.c.SourceFile;
import dev.heterodyne.parallelizer.c.SourceStatement;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns a C file into one that runs its parallel loops on an OpenCL or CUDA device. */
public final class Offloader {
    private static final Pattern LOOP_PRAGMAS = Pattern.compile(
            "(?m)(^[ \\t]*#[ \\t]*pragma[ \\t]+(omp|acc|unroll|ivdep|GCC[ \\t]+(ivdep|unroll)|clang[ \\t]+loop)\\b(?:\\\\\\r?\\n|[^\\n])*+\\s*+)+\\z");
    private static final long STACK_BYTES = 256 << 20;
    private static final int PRAGMA_REACH = 2000;

    private final Program program;
    private final Macros macros;
    private final Dialect dialect;
    private final Predicate<String> taken;
    private final Namer kernelNames;
    private final List<KernelWriter> kernels = new ArrayList<>();
    private final Reports reports = new Reports();
    private final Edits edits = new Edits();
    private UnaryOperator<String> spelling = UnaryOperator.identity();

    private Offloader(Request request) {
        var source = new SourceFile(request);
        program = new Program(source);
        macros = new Macros(source);
        dialect = request.output() == Request.Output.CUDA ? Dialect.CUDA : Dialect.OPENCL;
        Set<String> words = source.words(0, Integer.MAX_VALUE).stream()
                .map(SourceFile.Word::text)
                .collect(Collectors.toSet());
        taken = word -> words.contains(word) || macros.defines(word) || program.declaresGlobal(word);
        kernelNames = new Namer(taken);
    }

    public static Result parallelize(Request request) {
        // Syntax trees are walked by recursion, as deep as the reader's limit.
        var work = new FutureTask<>(() -> new Offloader(request).run(request));
        Thread.ofPlatform().stackSize(STACK_BYTES).start(work);
        try {
            return work.get();
        } catch (ExecutionException | InterruptedException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }

    private Result run(Request request) {
        String text = program.source().text();
        if (text.startsWith(SourceFile.BYTE_ORDER_MARK)) {
            edits.replace(0, SourceFile.BYTE_ORDER_MARK.length(), "");
        }
        List<Runnable> replacements = new ArrayList<>();
        for (Program.Definition function : program.definitions()) {
            Analysis analysis = Analysis.guarded(function.procedure());
            var finder = new RegionFinder(program.source(), function, analysis);
            reports.add(function, analysis, finder);
            finder.regions()
                    .forEach(region -> replacements.add(
                            () -> replace(region, function.procedure().name())));
        }
        if (dialect == Dialect.CUDA) {
            spelling = CppDialect.adapt(program, edits);
        }
        replacements.forEach(Runnable::run);
        String output = new ProgramWriter(request, dialect, macros, kernels, program.takenLibraryNames())
                .write(edits.applyTo(text));
        return new Result(
                output.getBytes(StandardCharsets.ISO_8859_1),
                program.loops().stream().map(reports::report).toList());
    }

    private void replace(Region region, String function) {
        String text = program.source().text();
        int first = region.source().getFirst().start();
        // A pragma that is about the loop has to stay just before it.
        Matcher pragmas = LOOP_PRAGMAS
                .matcher(text)
                .region(Math.max(0, first - PRAGMA_REACH), first)
                .useAnchoringBounds(true);
        int start = pragmas.find() ? pragmas.start() : first;
        String margin = text.substring(text.lastIndexOf('\n', first) + 1, first);
        String indent =
                margin.substring(0, margin.length() - margin.stripLeading().length());
        var before = new StringBuilder();
        for (SourceStatement statement : region.source()) {
            if (statement.isDeclaration()) {
                before.append(text, statement.start(), statement.end())
                        .append('\n')
                        .append(indent);
                edits.replace(statement.start(), statement.end(), "");
            }
        }
        var names = new HostNames(region, taken);
        Function<Kernel, KernelWriter> writer = kernel -> {
            String name = kernelNames.fresh(function + "_" + kernel.line());
            kernels.add(new KernelWriter(kernel, name, region, names, dialect, macros::defines));
            reports.add(region, kernel, name);
            return kernels.getLast();
        };
        before.append(new HostWriter(region, names, writer, indent).write().stripLeading())
                .append(start == first ? indent : "");
        edits.insertBefore(start, spelling.apply(before.toString()));
        edits.insertAfter(region.source().getLast().end(), "\n" + indent + "    }\n" + indent + "}");
    }
}
