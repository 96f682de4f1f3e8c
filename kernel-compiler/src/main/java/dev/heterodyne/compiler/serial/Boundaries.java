package dev.heterodyne.compiler.serial;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;

/** Lets a target mark, for its side table, where serialized code passes from one work-item to another. */
public interface Boundaries {
    Boundaries UNMARKED = new Boundaries() {};

    /** What follows is the work of the item with these local ids, which starts or goes on after a barrier. */
    default void itemStarts(Builder out, Instr x, Instr y, Instr z) {}

    /** The current work-item has reached a barrier, which is the builder's location. */
    default void itemWaits(Builder out, int fenceFlags) {}

    /** The current work-item has returned. */
    default void itemEnds(Builder out) {}
}
