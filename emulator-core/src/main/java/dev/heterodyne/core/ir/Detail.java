package dev.heterodyne.core.ir;

/** What an instruction needs beyond its operands. {@link Op} says which kind each operation carries. */
public sealed interface Detail permits Access, Atomic, Ordering, Space, Variable, Function, Probe, Mark {}
