package dev.heterodyne.parallelizer.fortran.tree;

import java.util.List;
import java.util.function.UnaryOperator;

/** The counter and bounds of a DO, an implied DO, or one index of a FORALL. A DO's counter may be real. */
public record Control(Symbol counter, Expr first, Expr last, Expr step) {
    public Control(Symbol counter, Expr first, Expr last) {
        this(counter, first, last, Expr.of(1));
    }

    public List<Expr> expressions() {
        return List.of(first, last, step);
    }

    public Control map(UnaryOperator<Expr> change) {
        return new Control(counter, change.apply(first), change.apply(last), change.apply(step));
    }
}
