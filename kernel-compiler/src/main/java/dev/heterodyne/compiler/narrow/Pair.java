package dev.heterodyne.compiler.narrow;

import dev.heterodyne.core.ir.Instr;

/** An I64 as two I32. */
record Pair(Instr low, Instr high) {}
