package dev.heterodyne.core.ir;

/** A plain load or store. It may be unaligned. */
public record Access(Space space, Cell cell) implements Detail {}
