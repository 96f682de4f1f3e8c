package dev.heterodyne.compiler.builtins;

import dev.heterodyne.core.ir.Instr;
import org.jspecify.annotations.Nullable;

/** What a built-in needs to know about the place of its call. A method may emit code through the call's builder. */
public interface CallContext {
    /** The hidden kernel argument with the global offset in dimension 0, 1 or 2, as an I64. */
    Instr globalOffset(int dimension);

    /** The hidden kernel argument with the address of the printf buffer. Only a kernel that prints asks for it. */
    Instr printfBuffer();

    /** The place of a format in the program's list of printf formats, to which it is added if it is new. */
    int formatNumber(String format);

    /**
     * The string that an argument points to, one char for each byte before its NUL, or null if that is not known
     * until run time.
     */
    @Nullable
    String constantString(int argument);

    /** Whether an argument is a pointer to the constant address space. Only printf asks, having no prototype. */
    boolean isConstantPointer(int argument);
}
