package dev.heterodyne.parallelizer.spmd.emit;

import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A schedule that some code uses, and whose inspector must run again once its flag is cleared. The clearing moves out of
 * loops and subroutines for as long as they leave the inputs alone.
 *
 * @param inputs all that the schedule depends on; null once the clearing has found its place
 */
record Reuse(int flag, @Nullable List<Expr> inputs) {
    Expr ready() {
        return Code.state("READY", Expr.of(flag));
    }

    Reuse settled() {
        return new Reuse(flag, null);
    }

    /** Whether one inspection serves all uses by some code, which may change the given variables. */
    boolean holdsThrough(Collection<Reuse> all, Predicate<Symbol> changed) {
        return inputs != null
                && all.stream().allMatch(other -> other.flag != flag || other.equals(this))
                && inputs.stream().noneMatch(input -> Exprs.hasCall(input) || Exprs.mentions(input, changed));
    }

    List<Stmt> clear() {
        return inputs == null ? List.of() : List.of(Code.assign(ready(), Code.FALSE));
    }
}
