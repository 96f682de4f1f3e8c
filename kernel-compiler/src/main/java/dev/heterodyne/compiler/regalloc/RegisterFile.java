package dev.heterodyne.compiler.regalloc;

import dev.heterodyne.core.ir.Instr;

/** What the allocator needs to know about a target. A bank is a set of registers that can stand in for each other. */
public interface RegisterFile {
    /** The bank of a value that needs no register, such as a constant. Each use reads the value's own operands. */
    int INLINE = -1;

    int banks();

    /** The bank of a value, or {@link #INLINE}. A phi is never inline, and inline values nest only a few deep. */
    int bankOf(Instr value);

    /**
     * Divides the registers among the banks, keeping back any that the target needs to reach spilled values.
     *
     * @param demand the most values of each bank that are live at once
     * @return how many registers of each bank the allocator may use
     */
    int[] share(int[] demand);
}
