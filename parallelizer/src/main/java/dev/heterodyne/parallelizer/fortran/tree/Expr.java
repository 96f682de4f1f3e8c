package dev.heterodyne.parallelizer.fortran.tree;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression. Conversions between numeric types are implicit, as in the source. Equality is structural. */
public sealed interface Expr {
    /** Its type, or that of its elements. */
    Type type();

    /** The expressions directly inside, in source order. */
    default List<Expr> children() {
        return List.of();
    }

    /** A copy in which each of {@link #children} is changed. */
    default Expr mapChildren(UnaryOperator<Expr> change) {
        return this;
    }

    /** The number of dimensions of its value: 0 for a scalar. */
    default int rank() {
        int rank = 0;
        for (Expr child : children()) {
            rank = Math.max(rank, child.rank());
        }
        return rank;
    }

    /** Visits this and all that is inside, outermost first. */
    default void walk(Consumer<Expr> visit) {
        visit.accept(this);
        children().forEach(child -> child.walk(visit));
    }

    /** Changes this and all that is inside, innermost first. What the change returns is not visited again. */
    default Expr rewrite(UnaryOperator<Expr> change) {
        return change.apply(mapChildren(child -> child.rewrite(change)));
    }

    /** The variable that this names, whole or in part; null if it only has a value. */
    default @Nullable Symbol variable() {
        return null;
    }

    static Expr of(long value) {
        return new IntegerLiteral(value, value == (int) value ? Type.INTEGER : new Type(Type.Base.INTEGER, 8));
    }

    /** The value as an assignment to a variable of the numeric type would convert it. Other types stay. */
    static Expr convert(Expr value, Type type) {
        if (!type.isNumeric() || type.equals(value.type())) {
            return value;
        }
        Intrinsic conversion = type.isInteger() ? Intrinsic.INT : type.isReal() ? Intrinsic.REAL : Intrinsic.CMPLX;
        String name =
                type.equals(Type.DOUBLE) ? "DBLE" : type.equals(Type.DOUBLE_COMPLEX) ? "DCMPLX" : conversion.name();
        return new IntrinsicCall(conversion, name, List.of(value), type);
    }

    private static List<Expr> map(List<Expr> list, UnaryOperator<Expr> change) {
        return list.stream().map(change).toList();
    }

    private static @Nullable Expr mapOptional(@Nullable Expr optional, UnaryOperator<Expr> change) {
        return optional == null ? null : change.apply(optional);
    }

    private static List<Expr> present(@Nullable Expr... optional) {
        return Arrays.stream(optional).filter(Objects::nonNull).toList();
    }

    record IntegerLiteral(long value, Type type) implements Expr {}

    /** The value is already rounded to the type; the text is how to print it. */
    record RealLiteral(double value, String text, Type type) implements Expr {}

    /** Each part is an integer or real constant. */
    record ComplexLiteral(Expr real, Expr imaginary) implements Expr {
        @Override
        public Type type() {
            return Type.common(Type.COMPLEX, Type.common(real.type(), imaginary.type()));
        }
    }

    record LogicalLiteral(boolean value) implements Expr {
        @Override
        public Type type() {
            return Type.LOGICAL;
        }
    }

    /** One char for each byte of the source. A Hollerith constant can stand for a value of any type. */
    record StringLiteral(String value, boolean hollerith) implements Expr {
        @Override
        public Type type() {
            return Type.character(value.length());
        }
    }

    /** A scalar, a whole array, a named constant, or a procedure passed as an argument. */
    record Name(Symbol symbol) implements Expr {
        @Override
        public Type type() {
            return symbol.type();
        }

        @Override
        public int rank() {
            return symbol.rank();
        }

        @Override
        public @Nullable Symbol variable() {
            return symbol.kind() == Symbol.Kind.VARIABLE ? symbol : null;
        }
    }

    /** One element of an array. */
    record Element(Symbol array, List<Expr> subscripts) implements Expr {
        @Override
        public Type type() {
            return array.type();
        }

        @Override
        public List<Expr> children() {
            return subscripts;
        }

        @Override
        public Expr mapChildren(UnaryOperator<Expr> change) {
            return new Element(array, map(subscripts, change));
        }

        @Override
        public int rank() {
            return 0;
        }

        @Override
        public Symbol variable() {
            return array;
        }
    }

    /** Part of an array: at least one subscript is a {@link Range} or a vector. */
    record Section(Symbol array, List<Expr> subscripts) implements Expr {
        @Override
        public Type type() {
            return array.type();
        }

        @Override
        public List<Expr> children() {
            return subscripts;
        }

        @Override
        public Expr mapChildren(UnaryOperator<Expr> change) {
            return new Section(array, map(subscripts, change));
        }

        @Override
        public int rank() {
            return subscripts.stream().mapToInt(Expr::rank).sum();
        }

        @Override
        public Symbol variable() {
            return array;
        }
    }

    /** {@code first:last:step} in a section. A bound that is left out is the array's. */
    record Range(
            @Nullable Expr first,
            @Nullable Expr last,
            @Nullable Expr step) implements Expr {
        @Override
        public Type type() {
            return Type.INTEGER;
        }

        @Override
        public List<Expr> children() {
            return present(first, last, step);
        }

        @Override
        public Expr mapChildren(UnaryOperator<Expr> change) {
            return new Range(mapOptional(first, change), mapOptional(last, change), mapOptional(step, change));
        }

        @Override
        public int rank() {
            return 1;
        }
    }

    record Substring(
            Expr string, @Nullable Expr first, @Nullable Expr last) implements Expr {
        @Override
        public Type type() {
            OptionalLong from = first == null ? OptionalLong.of(1) : Constants.integer(first);
            OptionalLong to = last == null ? OptionalLong.of(string.type().bytes()) : Constants.integer(last);
            return Type.character(
                    from.isEmpty() || to.isEmpty() || to.getAsLong() < 0
                            ? Type.UNKNOWN_LENGTH
                            : Math.clamp(to.getAsLong() - from.getAsLong() + 1, 0, Integer.MAX_VALUE));
        }

        @Override
        public List<Expr> children() {
            return present(string, first, last);
        }

        @Override
        public Expr mapChildren(UnaryOperator<Expr> change) {
            return new Substring(change.apply(string), mapOptional(first, change), mapOptional(last, change));
        }

        @Override
        public @Nullable Symbol variable() {
            return string.variable();
        }
    }

    /** PLUS, MINUS or NOT. */
    record Unary(Operator operator, Expr operand) implements Expr {
        @Override
        public Type type() {
            return operand.type();
        }

        @Override
        public List<Expr> children() {
            return List.of(operand);
        }

        @Override
        public Expr mapChildren(UnaryOperator<Expr> change) {
            return new Unary(operator, change.apply(operand));
        }
    }

    record Binary(Operator operator, Expr left, Expr right, Type type) implements Expr {
        public Binary(Operator operator, Expr left, Expr right) {
            this(operator, left, right, result(operator, left.type(), right.type()));
        }

        private static Type result(Operator operator, Type a, Type b) {
            if (operator == Operator.CONCATENATE) {
                return Type.character(a.bytes() < 0 || b.bytes() < 0 ? Type.UNKNOWN_LENGTH : a.bytes() + b.bytes());
            }
            return operator.isArithmetic() ? Type.common(a, b) : Type.LOGICAL;
        }

        @Override
        public List<Expr> children() {
            return List.of(left, right);
        }

        @Override
        public Expr mapChildren(UnaryOperator<Expr> change) {
            return new Binary(operator, change.apply(left), change.apply(right));
        }
    }

    /** The source's parentheses, which fix the order of rounding and make an argument a copy. */
    record Parentheses(Expr inner) implements Expr {
        @Override
        public Type type() {
            return inner.type();
        }

        @Override
        public List<Expr> children() {
            return List.of(inner);
        }

        @Override
        public Expr mapChildren(UnaryOperator<Expr> change) {
            return new Parentheses(change.apply(inner));
        }
    }

    /** A call of an external, dummy or statement function. */
    record FunctionCall(Symbol function, List<Expr> arguments) implements Expr {
        @Override
        public Type type() {
            return function.type();
        }

        @Override
        public List<Expr> children() {
            return arguments;
        }

        @Override
        public Expr mapChildren(UnaryOperator<Expr> change) {
            return new FunctionCall(function, map(arguments, change));
        }

        @Override
        public int rank() {
            return 0;
        }

        /** A statement function's body with the arguments put in. Calls within it are left as calls. */
        public Expr expanded() {
            Expr body = function.value().rewrite(part -> {
                int index = part instanceof Name(Symbol symbol)
                        ? function.parameters().indexOf(symbol)
                        : -1;
                return index < 0 ? part : convert(arguments.get(index), part.type());
            });
            return new Parentheses(convert(body, function.type()));
        }
    }

    /** The name is the one in the source, such as DSQRT. {@link Intrinsic#call} makes one. */
    record IntrinsicCall(Intrinsic function, String name, List<Expr> arguments, Type type) implements Expr {
        @Override
        public List<Expr> children() {
            return arguments;
        }

        @Override
        public Expr mapChildren(UnaryOperator<Expr> change) {
            return new IntrinsicCall(function, name, map(arguments, change), type);
        }

        @Override
        public int rank() {
            return function.isElemental() ? Expr.super.rank() : 0;
        }
    }

    /** {@code (/ 1, 2, 3 /)}. */
    record ArrayConstructor(List<Expr> items) implements Expr {
        @Override
        public Type type() {
            return items.getFirst().type();
        }

        @Override
        public List<Expr> children() {
            return items;
        }

        @Override
        public Expr mapChildren(UnaryOperator<Expr> change) {
            return new ArrayConstructor(map(items, change));
        }

        @Override
        public int rank() {
            return 1;
        }
    }

    /** An implied DO in an input or output list, where it also sets the counter, or in a DATA statement. */
    record ImpliedDo(List<Expr> items, Control control) implements Expr {
        @Override
        public Type type() {
            return Type.NONE;
        }

        @Override
        public List<Expr> children() {
            return Stream.concat(items.stream(), control.expressions().stream()).toList();
        }

        @Override
        public Expr mapChildren(UnaryOperator<Expr> change) {
            return new ImpliedDo(map(items, change), control.map(change));
        }
    }

    /** A statement's label as an alternate return, or after FMT=, END= or ERR=. */
    record LabelReference(int label) implements Expr {
        @Override
        public Type type() {
            return Type.NONE;
        }
    }

    /** The {@code *} of a default unit or of a list-directed format. */
    record Star() implements Expr {
        @Override
        public Type type() {
            return Type.NONE;
        }
    }
}
