package dev.heterodyne.parallelizer.offload;

import java.util.regex.Pattern;

/** What differs between a kernel in OpenCL C and one in CUDA. */
enum Dialect {
    OPENCL("__kernel void", "__global ", "restrict"),
    CUDA("static __global__ void", "", "__restrict__");

    /** The words of either language and of its headers that are plain names in C. */
    static final Pattern RESERVED =
            Pattern.compile("global|local|constant|private|generic|kernel|pipe|uniform|read_only|write_only|read_write"
                    + "|complex|imaginary|(bool|half|quad|u?(char|short|int|long)|float|double)\\d*(x\\d+)?|(image|sampler|event|size|ptrdiff)\\w*_t"
                    + "|true|false|and|asm|catch|class|compl|delete|explicit|export|friend|mutable|namespace|new|not|operator|or|protected|public"
                    + "|template|this|throw|try|typename|using|virtual|xor|min|max|vec_step|get_global_(id|size)|(block|thread)Idx|(block|grid)Dim|dim3"
                    + "|errno|linux|unix|std(in|out|err)|[A-Z]{3,}\\w*|M_\\w+");

    final String kernel;
    final String global;
    final String restrict;

    Dialect(String kernel, String global, String restrict) {
        this.kernel = kernel;
        this.global = global;
        this.restrict = restrict;
    }

    String id(int axis) {
        return this == OPENCL ? "get_global_id(" + axis + ")" : "HD_ID(" + "xyz".charAt(axis) + ")";
    }

    String size(int axis) {
        return this == OPENCL ? "get_global_size(" + axis + ")" : "HD_SIZE(" + "xyz".charAt(axis) + ")";
    }
}
