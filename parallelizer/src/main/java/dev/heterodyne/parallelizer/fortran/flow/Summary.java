package dev.heterodyne.parallelizer.fortran.flow;

import dev.heterodyne.parallelizer.fortran.tree.Storage;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a call of a procedure does.
 *
 * @param read the variables whose values on entry it may use
 * @param written those that it may change
 * @param defined the scalars that it always assigns
 * @param obstacle why two calls cannot change places, whatever their arguments
 * @param stateful whether it changes variables of its own that outlive the call
 */
public record Summary(
        Set<Symbol> read,
        Set<Symbol> written,
        Set<Symbol> defined,
        Set<Storage.Slot> commonReads,
        Set<Storage.Slot> commonWrites,
        @Nullable String obstacle,
        boolean stateful) {
    /** Whether it uses any byte of the slot. */
    public boolean touches(Storage.Slot slot) {
        return Program.overlaps(commonReads, slot) || Program.overlaps(commonWrites, slot);
    }
}
