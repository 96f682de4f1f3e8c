package dev.heterodyne.parallelizer.fortran.flow;

import dev.heterodyne.parallelizer.fortran.tree.Algebra;
import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds calls that are handed one column of an array, as in {@code CALL FFT(A(1,J), N)}. */
public final class Columns {
    private Columns() {}

    /** The element that is passed, if the callees' declarations keep them to the column that it is in. */
    public static Expr.@Nullable Element of(Program program, Unit unit, Effects effects, Access access) {
        if (access.single()
                || !(access.reference() instanceof Expr.Element start)
                || start.array().rank() < 2) {
            return null;
        }
        Dimension column = start.array().dimensions().getFirst();
        Expr end = column.upper();
        if (end == null || Exprs.mentions(end, program.written(unit, unit.body())::contains)) {
            return null;
        }
        Linear room = Linear.of(end).minus(Linear.of(start.subscripts().getFirst()));
        for (Effects.Invocation call : effects.calls()) {
            for (int i = 0; i < call.arguments().size(); i++) {
                if (call.arguments().get(i).equals(start) && !fits(program.callee(call.procedure()), call, i, room)) {
                    return null;
                }
            }
        }
        return start;
    }

    private static boolean fits(@Nullable Unit callee, Effects.Invocation call, int position, Linear room) {
        if (callee == null
                || callee.signatures().size() > 1
                || callee.signature().dummies().size() != call.arguments().size()) {
            return false;
        }
        List<Symbol> dummies = callee.signature().dummies();
        Symbol dummy = dummies.get(position);
        if (dummy.rank() != 1
                || !dummy.type().equals(call.arguments().get(position).type())) {
            return false;
        }
        Dimension declared = dummy.dimensions().getFirst();
        Expr upper = declared.upper();
        // X(1) is the old way to write X(*).
        if (upper == null || declared.extent().orElse(0) == 1) {
            return false;
        }
        Expr reach = Algebra.minus(upper, declared.lower())
                .rewrite(part -> part instanceof Expr.Name(Symbol name) && dummies.contains(name)
                        ? new Expr.Parentheses(call.arguments().get(dummies.indexOf(name)))
                        : part);
        Linear spare = room.minus(Linear.of(reach));
        return !Exprs.hasCall(reach) && spare.isConstant() && spare.constant() >= 0;
    }
}
