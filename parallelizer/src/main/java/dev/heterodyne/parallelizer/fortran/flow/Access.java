package dev.heterodyne.parallelizer.fortran.flow;

import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One use of a variable by a statement.
 *
 * @param reference the name, element or section in the statement; null where the use is out of sight, as in a callee
 * @param single whether only the scalar or element that is named is touched
 * @param impliedLoops the implied DOs around it, outermost first
 */
public record Access(Symbol symbol, Mode mode, @Nullable Expr reference, boolean single, List<Control> impliedLoops) {
    public enum Mode {
        READ,
        WRITE,
        MAY_WRITE
    }

    public boolean isRead() {
        return mode == Mode.READ;
    }

    /** Whether nothing is left of the variable's old value. */
    public boolean kills() {
        return mode == Mode.WRITE && !symbol.isArray();
    }

    /** The one array element that is touched, if there is just one. */
    public Expr.@Nullable Element element() {
        return single && reference instanceof Expr.Element element ? element : null;
    }
}
