package dev.heterodyne.hsail.model;

/** A statement that an operand can refer to. Two are the same only if they are one object. */
public sealed interface Named extends Statement permits Label, Linkable, HsailModule.Header {
    /** The identifier, with its sigil. */
    String name();
}
