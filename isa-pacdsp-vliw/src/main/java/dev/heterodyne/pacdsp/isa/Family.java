package dev.heterodyne.pacdsp.isa;

/** The groups of the instruction table. */
public enum Family {
    BRANCH,
    SYSTEM,
    MOVE,
    ARITHMETIC,
    COMPARE,
    BITS,
    LOAD,
    STORE,
    ATOMIC,
    MULTIPLY,
    SIMD
}
