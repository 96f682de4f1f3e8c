package dev.heterodyne.parallelizer.loop;

import java.util.Collections;
import java.util.List;

/** A value without side effects. Equal expressions have equal values in one state, unless they hold an unknown. */
public sealed interface Expr {
    Type type();

    record Int(long value, Type type) implements Expr {}

    /** Any other constant, as it is to be printed. */
    record Literal(String text, Type type) implements Expr {}

    /** A scalar, or an element with one subscript for each dimension. An unknown subscript stands for any. */
    record Ref(Variable variable, List<Expr> subscripts) implements Expr {
        public Ref {
            subscripts = List.copyOf(subscripts);
        }

        /** A scalar, or any element of an array. */
        public static Ref of(Variable variable) {
            return new Ref(variable, Collections.nCopies(variable.dimensions().size(), new Unknown(Type.I32)));
        }

        @Override
        public Type type() {
            return variable.type();
        }
    }

    record Unary(Operator operator, Expr operand, Type type) implements Expr {}

    record Binary(Operator operator, Expr left, Expr right, Type type) implements Expr {}

    /** Evaluates only the chosen side. */
    record Select(Expr condition, Expr then, Expr otherwise, Type type) implements Expr {}

    record Cast(Expr operand, Type type) implements Expr {}

    /** A function of its arguments alone. */
    record Intrinsic(String name, List<Expr> arguments, Type type) implements Expr {
        public Intrinsic {
            arguments = List.copyOf(arguments);
        }
    }

    /** A value of which nothing is known, and that may differ each time. */
    record Unknown(Type type) implements Expr {}
}
