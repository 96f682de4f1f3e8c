package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.flow.Linear;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The support routines that a node program calls. All their names start alike. */
public final class Support {
    public static final String PREFIX = "HPF_";

    /** One symbol for each name, so that equal calls compare equal. */
    private static final Map<String, Symbol> FUNCTIONS = new ConcurrentHashMap<>();

    private Support() {}

    public static Expr function(String name, Type type, Expr... arguments) {
        Symbol function = FUNCTIONS.computeIfAbsent(
                name, _ -> new Symbol(PREFIX + name, Place.NOWHERE, Symbol.Kind.EXTERNAL, type));
        return new Expr.FunctionCall(function, List.of(arguments));
    }

    public static Expr integer(String name, Expr... arguments) {
        return function(name, Type.INTEGER, arguments);
    }

    public static Stmt call(String name, List<Expr> arguments) {
        return new Stmt.Call(
                Place.NOWHERE, new Symbol(PREFIX + name, Place.NOWHERE, Symbol.Kind.EXTERNAL, Type.NONE), arguments);
    }

    public static Stmt call(String name, Expr... arguments) {
        return call(name, List.of(arguments));
    }

    /** The name of the routine for one type, such as SHIFT_R8. */
    public static String typed(String name, Type type) {
        return name + "_" + type.base().name().charAt(0) + type.bytes();
    }

    /** As an argument that must be a default integer. */
    public static Expr argument(Linear value) {
        return Expr.convert(value.toExpr(), Type.INTEGER);
    }

    /** The greater or the lesser of two values. */
    static Linear extreme(Linear a, Linear b, boolean greater) {
        Linear difference = a.minus(b);
        if (difference.isConstant()) {
            return (difference.constant() > 0) == greater ? a : b;
        }
        return Linear.of(integer(greater ? "MAX" : "MIN", argument(a), argument(b)));
    }
}
