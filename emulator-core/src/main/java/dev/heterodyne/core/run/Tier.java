package dev.heterodyne.core.run;

/** How kernels are run. */
public enum Tier {
    /** Whichever is expected to finish first. */
    AUTOMATIC,
    INTERPRETER,
    /** JVM bytecode, one work-item at a time. */
    SCALAR,
    /** JVM bytecode with neighbouring work-items in the lanes of vectors. */
    SIMD
}
