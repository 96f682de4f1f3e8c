package dev.heterodyne.hsail.model;

/** A statement that an operand can refer to. Two are the same only if they are one object. */
public sealed interface Named extends Statement permits Label, Symbol, Routine {
    /** The identifier, with its sigil. */
    String name();
}
