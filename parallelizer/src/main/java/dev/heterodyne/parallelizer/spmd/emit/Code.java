package dev.heterodyne.parallelizer.spmd.emit;

import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.spmd.plan.Support;
import java.util.List;

/** Short ways to build the statements of a node program. */
final class Code {
    static final Expr ME = new Expr.Name(state("ME"));
    static final Expr NODES = new Expr.Name(state("NODES"));
    static final Expr IS_FIRST_NODE = new Expr.Binary(Operator.EQ, ME, Expr.of(0));
    static final Expr IS_OTHER_NODE = new Expr.Binary(Operator.NE, ME, Expr.of(0));
    static final Expr TRUE = new Expr.LogicalLiteral(true);
    static final Expr FALSE = new Expr.LogicalLiteral(false);

    private Code() {}

    /** A variable that the support routines keep in COMMON. */
    static Symbol state(String name) {
        return new Symbol(Support.PREFIX + name, Place.NOWHERE, Symbol.Kind.VARIABLE, Type.INTEGER);
    }

    static Expr state(String array, Expr... subscripts) {
        return new Expr.Element(state(array), List.of(subscripts));
    }

    static Expr name(Symbol symbol) {
        return new Expr.Name(symbol);
    }

    static Expr not(Expr condition) {
        return new Expr.Unary(Operator.NOT, condition);
    }

    static Stmt assign(Expr target, Expr value) {
        return new Stmt.Assignment(Place.NOWHERE, target, value);
    }

    static Stmt when(Expr condition, Stmt... then) {
        return when(condition, List.of(then));
    }

    static Stmt when(Expr condition, List<Stmt> then) {
        return new Stmt.If(Place.NOWHERE, condition, then, List.of());
    }

    static Stmt loop(Control control, List<Stmt> body) {
        return new Stmt.Do(Place.NOWHERE, control, body);
    }

    static Stmt comment(String text) {
        return new Stmt.Comment(Place.NOWHERE, "     " + text);
    }

    /** Calls a support routine in its version for the first argument's type. */
    static Stmt typed(String routine, Expr... arguments) {
        return Support.call(Support.typed(routine, arguments[0].type()), arguments);
    }
}
