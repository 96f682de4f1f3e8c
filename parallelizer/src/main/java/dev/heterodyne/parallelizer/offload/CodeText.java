package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Cast;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Intrinsic;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.ExprText;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Procedure;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.List;
import java.util.stream.Collectors;

/** Spells expressions as C, for the host or for a kernel. */
abstract class CodeText extends ExprText {
    private final boolean floatSuffixes;

    /** @param floatSuffixes whether the functions for float have names of their own, as sinf */
    CodeText(boolean floatSuffixes) {
        super(Procedure.Language.C);
        this.floatSuffixes = floatSuffixes;
    }

    static String type(Type type) {
        return switch (type) {
            case I8 -> "signed char";
            case U8 -> "unsigned char";
            case I16 -> "short";
            case U16 -> "unsigned short";
            case I32 -> "int";
            case U32 -> "unsigned";
            case I64 -> "long";
            case U64 -> "unsigned long";
            case F32 -> "float";
            case F64 -> "double";
            case BOOL, COMPLEX, OTHER -> throw new IllegalArgumentException("C makes no " + type);
        };
    }

    /** The brackets of an array's declaration from one dimension on, all of which are constant. */
    static String extents(Variable array, int from) {
        return array.dimensions().stream()
                .skip(from)
                .map(dimension -> "[" + (((Int) dimension.upper()).value() + 1) + "]")
                .collect(Collectors.joining());
    }

    @Override
    protected abstract String reference(Ref ref);

    @Override
    protected String integer(Int number) {
        long value = number.value();
        return switch (number.type()) {
            case U32 -> value + "u";
            case U64 -> Long.toUnsignedString(value) + "ul";
            case I64 -> value == Long.MIN_VALUE ? "(" + (value + 1) + "L - 1)" : value + "L";
            default -> value == Integer.MIN_VALUE ? "(" + (value + 1) + " - 1)" : Long.toString(value);
        };
    }

    @Override
    protected Text cast(Cast cast) {
        return new Text("(" + type(cast.type()) + ") " + text(cast.operand()).atLeast(PREFIX), PREFIX);
    }

    @Override
    protected Text call(Intrinsic call) {
        if (call.type().isInteger()) {
            return function("HD_ABS", call.arguments());
        }
        return function(floatSuffixes && call.type() == Type.F32 ? call.name() + "f" : call.name(), call.arguments());
    }

    @Override
    protected Text binary(Binary binary) {
        return binary.operator().isFunction()
                ? function("HD_" + binary.operator().name(), List.of(binary.left(), binary.right()))
                : super.binary(binary);
    }

    /** Whether an operation is written with its operator, so that it has a compound assignment. */
    boolean isInfix(Binary binary) {
        Operator operator = binary.operator();
        return !operator.isFunction()
                && !operator.isComparison()
                && operator != Operator.AND
                && operator != Operator.OR;
    }
}
