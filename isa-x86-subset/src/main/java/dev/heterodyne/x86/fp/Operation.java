package dev.heterodyne.x86.fp;

/** The five operations that both units round correctly. */
public enum Operation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    /** Of the second operand. */
    SQUARE_ROOT
}
