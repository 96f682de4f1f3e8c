package dev.heterodyne.compiler.image;

/** What a kernel takes a pixel's components for. The first is an F32 in the IR, and the others are I32. */
public enum Color {
    REAL,
    SIGNED,
    UNSIGNED
}
