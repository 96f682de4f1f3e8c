package dev.heterodyne.cli;

import dev.heterodyne.parallelizer.ParallelizeException;
import dev.heterodyne.parallelizer.Parallelizer;
import dev.heterodyne.parallelizer.Request;
import dev.heterodyne.parallelizer.Result;
import dev.heterodyne.parallelizer.spmd.plan.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "parallelize", description = "Turn sequential C or Fortran 77 into a parallel program.")
@SuppressWarnings("NullAway.Init")
final class ParallelizeCommand implements Callable<Integer> {
    @Option(
            names = "--to",
            required = true,
            paramLabel = "opencl|cuda|hpf|spmd",
            description = "The first two are made from C, the others from Fortran.")
    Request.Output target;

    @Option(names = "-o", required = true, paramLabel = "OUT", description = "The file to write.")
    Path output;

    @Option(names = "-I", paramLabel = "DIRECTORY", description = "Look here for included files.")
    List<Path> includeDirectories = new ArrayList<>();

    @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Define a C macro.")
    List<String> definitions = new ArrayList<>();

    @Option(names = "--svm", description = "With --to opencl, use shared virtual memory and not buffers.")
    boolean svm;

    @Option(names = "--nodes", paramLabel = "N", description = "Choose Fortran's distributions for N nodes (16).")
    int nodes = Options.DEFAULT.nodes();

    @Option(names = "--no-vectorize", description = "With --to spmd, send each element in a message of its own.")
    boolean noVectorize;

    @Option(names = "--no-coalesce", description = "With --to spmd, give each reference messages of its own.")
    boolean noCoalesce;

    @Option(names = "--libraries", description = "With --to spmd, use the load-balancing and parallel I/O libraries.")
    boolean libraries;

    @Option(names = "--json", paramLabel = "FILE", description = "Also write the verdicts to this file, as JSON.")
    @Nullable
    Path json;

    @Parameters(paramLabel = "FILE", description = "C, or fixed-form Fortran 77 or HPF.")
    Path source;

    @Override
    public Integer call() throws IOException {
        if (svm && target != Request.Output.OPENCL) {
            throw new Refusal("--svm goes only with --to opencl");
        }
        if ((noVectorize || noCoalesce || libraries) && target != Request.Output.SPMD) {
            throw new Refusal("--no-vectorize, --no-coalesce and --libraries go only with --to spmd");
        }
        if (nodes < 2) {
            throw new Refusal("--nodes must be at least 2; the result runs on any number");
        }
        Options spmd = new Options(nodes, !noVectorize, !noCoalesce, libraries);
        OutputFile.requireDistinct(output, source);
        if (json != null) {
            OutputFile.requireDistinct(json, source);
            if (json.toAbsolutePath().normalize().equals(output.toAbsolutePath().normalize())) {
                throw new Refusal(json + ": the verdicts would overwrite the program");
            }
        }
        Result result;
        try {
            result = Parallelizer.parallelize(new Request(source, target, includeDirectories, definitions, svm, spmd));
        } catch (ParallelizeException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
        if (json != null) {
            writeVerdicts(json, result);
        }
        OutputFile.write(output, result.program());
        for (Result.LoopReport loop : result.loops()) {
            String verdict = loop.parallel() ? "parallel" : "sequential";
            System.out.println(source + ":" + loop.line() + ": " + verdict + ": " + loop.reason());
        }
        return 0;
    }

    private static void writeVerdicts(Path file, Result result) throws IOException {
        OutputFile.writeJson(file, members -> {
            members.writeArrayFieldStart("loops");
            for (Result.LoopReport loop : result.loops()) {
                members.writeStartObject();
                members.writeNumberField("line", loop.line());
                members.writeBooleanField("parallel", loop.parallel());
                members.writeStringField("reason", loop.reason());
                members.writeEndObject();
            }
            members.writeEndArray();
        });
    }
}
