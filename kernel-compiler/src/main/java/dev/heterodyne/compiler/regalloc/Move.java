package dev.heterodyne.compiler.regalloc;

import dev.heterodyne.core.ir.Instr;
import org.jspecify.annotations.Nullable;

/**
 * One copy on the way along an edge. A null home is the target's one temporary, which breaks cycles.
 *
 * @param value what is copied. If it is inline, the target computes it, and {@code from} says nothing
 */
public record Move(@Nullable Home to, @Nullable Home from, Instr value) {}
