package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;

/** Applies the algebraic rules to arithmetic as it is made, for code that cannot wait for whole passes. */
public final class Folder {
    private final Simplify rules;

    public Folder(Function function) {
        rules = new Simplify(function, null);
    }

    /** The value of an operation. Whatever has to be computed for it joins a block. */
    public Instr make(Block block, Op op, Type type, Instr... args) {
        rules.moveTo(block);
        return rules.make(op, type, args);
    }
}
