package dev.heterodyne.parallelizer.fortran.flow;

import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Storage;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one statement does itself, leaving out the statements inside it.
 *
 * @param commonReads the COMMON storage that its callees read, whether or not this unit declares it
 * @param obstacle what it does beyond touching this unit's variables, such as "does I/O"
 */
public record Effects(
        List<Access> accesses,
        List<Invocation> calls,
        Set<Storage.Slot> commonReads,
        Set<Storage.Slot> commonWrites,
        @Nullable String obstacle) {
    /** A call of an external or dummy procedure. Equal ones in a statement can be treated alike. */
    public record Invocation(Symbol procedure, List<Expr> arguments) {}
}
