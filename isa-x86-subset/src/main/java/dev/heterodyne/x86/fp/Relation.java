package dev.heterodyne.x86.fp;

/** How one value compares with another. */
public enum Relation {
    LESS,
    EQUAL,
    GREATER,
    UNORDERED
}
