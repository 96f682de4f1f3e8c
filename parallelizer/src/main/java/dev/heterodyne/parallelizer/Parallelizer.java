package dev.heterodyne.parallelizer;

import dev.heterodyne.parallelizer.fortran.c.NodeFortran;
import dev.heterodyne.parallelizer.offload.Offloader;
import dev.heterodyne.parallelizer.spmd.FortranParallelizer;
import java.util.Locale;

/** Chooses the front end and the output for a request. */
public final class Parallelizer {
    private Parallelizer() {}

    public static Result parallelize(Request request) {
        String name = String.valueOf(request.source().getFileName()).toLowerCase(Locale.ROOT);
        boolean fortran = NodeFortran.isFortran(request.source());
        return switch (request.output()) {
            case OPENCL, CUDA -> {
                require(!fortran, request, "OpenCL and CUDA are made from C; Fortran goes to hpf or spmd");
                yield Offloader.parallelize(request);
            }
            case HPF, SPMD -> {
                require(!name.endsWith(".c"), request, "HPF and SPMD are made from Fortran; C goes to opencl or cuda");
                yield FortranParallelizer.parallelize(request);
            }
        };
    }

    private static void require(boolean holds, Request request, String otherwise) {
        if (!holds) {
            throw new ParallelizeException(request.source() + ": " + otherwise);
        }
    }
}
