package dev.heterodyne.parallelizer;

import dev.heterodyne.parallelizer.spmd.plan.Options;
import java.nio.file.Path;
import java.util.List;

/**
 * What to parallelize, and how.
 *
 * @param definitions macros, as NAME or NAME=VALUE
 * @param svm whether OpenCL output uses shared virtual memory
 */
public record Request(
        Path source,
        Output output,
        List<Path> includeDirectories,
        List<String> definitions,
        boolean svm,
        Options spmd) {
    public Request(Path source, Output output, List<Path> includeDirectories, List<String> definitions, boolean svm) {
        this(source, output, includeDirectories, definitions, svm, Options.DEFAULT);
    }

    public enum Output {
        OPENCL,
        CUDA,
        HPF,
        SPMD
    }
}
