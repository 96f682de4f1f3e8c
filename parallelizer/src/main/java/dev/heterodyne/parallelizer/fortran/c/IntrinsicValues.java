package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Intrinsic;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Signature;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** Translates calls of the intrinsic functions whose results are not strings. */
final class IntrinsicValues {
    private final Translation in;

    IntrinsicValues(Translation in) {
        this.in = in;
    }

    String value(Expr.IntrinsicCall call) {
        Expr literal = Constants.fold(call);
        if (literal != null) {
            return CText.number(literal);
        }
        if (call.function().isReduction()) {
            return in.arrays.reduction(call);
        }
        List<Expr> arguments = call.arguments();
        return CText.cast(
                call.type(),
                switch (call.function()) {
                    case NUMBER_OF_PROCESSORS -> "1";
                    case LBOUND, UBOUND, ALLOCATED -> in.dynamic.inquiry(call);
                    case SIZE -> in.arrays.size(arguments);
                    case MERGE ->
                        "(" + in.values.value(arguments.get(2)) + " ? " + in.values.value(arguments.get(0)) + " : "
                                + in.values.value(arguments.get(1)) + ")";
                    default -> arguments.getFirst().type().isCharacter() ? ofStrings(call) : ofNumbers(call);
                });
    }

    private String ofStrings(Expr.IntrinsicCall call) {
        List<Expr> arguments = call.arguments();
        return switch (call.function()) {
            case LEN -> {
                List<String> steps = new ArrayList<>();
                String length = in.strings.text(arguments.getFirst(), steps).length();
                yield CText.sequence(steps, length);
            }
            case ICHAR -> in.strings.call("f_ichar", arguments);
            case LEN_TRIM -> in.strings.call("f_trimmed", arguments);
            case INDEX -> in.strings.call("f_index", arguments);
            default ->
                in.values.value(new Expr.Binary(
                        Operator.valueOf(call.function().name().substring(1)), arguments.get(0), arguments.get(1)));
        };
    }

    private String ofNumbers(Expr.IntrinsicCall call) {
        Intrinsic function = call.function();
        Type type = switch (function) {
            case DPROD -> Type.DOUBLE;
            case CMPLX -> call.arguments().size() == 2 ? call.type().part() : call.type();
            case ISHFT, IBSET, IBCLR, IBITS, BTEST ->
                call.arguments().getFirst().type();
            default -> Intrinsic.commonType(call.arguments());
        };
        String[] x = call.arguments().stream()
                .map(argument -> in.values.value(argument, type))
                .toArray(String[]::new);
        String name = function.name().toLowerCase(Locale.ROOT);
        return switch (function) {
            case INT, REAL -> x[0];
            case CMPLX -> x.length == 1 ? x[0] : CText.call("__builtin_complex", x);
            case AIMAG -> "(__imag__ " + x[0] + ")";
            case CONJG, NOT -> "(~" + x[0] + ")";
            case AINT -> CText.call("__builtin_trunc", x);
            case ANINT, NINT -> CText.call("__builtin_round", x);
            case CEILING -> CText.call("__builtin_ceil", x);
            case GAMMA -> CText.call("__builtin_tgamma", x);
            case LOG_GAMMA -> CText.call("__builtin_lgamma", x);
            case DPROD -> "(" + x[0] + " * " + x[1] + ")";
            case IAND -> "(" + x[0] + " & " + x[1] + ")";
            case IOR -> "(" + x[0] + " | " + x[1] + ")";
            case IEOR -> "(" + x[0] + " ^ " + x[1] + ")";
            case IBSET -> "(" + x[0] + " | 1ULL << " + x[1] + ")";
            case IBCLR -> "(" + x[0] + " & ~(1ULL << " + x[1] + "))";
            case BTEST -> "(" + x[0] + " >> " + x[1] + " & 1)";
            case ISHFT -> CText.call("f_shift", x[0], x[1], Integer.toString(Byte.SIZE * type.bytes()));
            case IBITS -> CText.call("f_bits", x);
            case MAX, MIN -> extreme(name, type, Arrays.asList(x));
            case ABS, MOD, MODULO, SIGN, DIM -> CText.typedCall(name, type, x);
            // Done in double precision and then rounded, a REAL result is nearly always the nearest one.
            default -> CText.call((type.isComplex() ? "f_complex_" : "__builtin_") + name, x);
        };
    }

    private static String extreme(String name, Type type, List<String> values) {
        int half = values.size() / 2;
        return half == 0
                ? values.getFirst()
                : CText.typedCall(
                        name,
                        type,
                        extreme(name, type, values.subList(0, half)),
                        extreme(name, type, values.subList(half, values.size())));
    }

    /** A function that does what the specific name does, so that it can be passed as an argument. */
    static Unit wrapper(String name, String specific, Place place) {
        Intrinsic function = Objects.requireNonNull(Intrinsic.named(specific));
        Type type = switch (specific) {
            case "DIM", "DPROD", "COS", "COSH" -> Type.REAL;
            case "IDNINT" -> Type.DOUBLE;
            case "AIMAG" -> Type.COMPLEX;
            case "DCONJG", "DIMAG", "CDABS", "CDSQRT", "CDEXP", "CDLOG", "CDSIN", "CDCOS" -> Type.DOUBLE_COMPLEX;
            case "LEN", "INDEX" -> Type.character(Type.UNKNOWN_LENGTH);
            default ->
                switch (specific.charAt(0)) {
                    case 'D' -> Type.DOUBLE;
                    case 'C' -> Type.COMPLEX;
                    case 'Z' -> Type.DOUBLE_COMPLEX;
                    case 'I', 'M' -> Type.INTEGER;
                    default -> Type.REAL;
                };
        };
        Unit unit = new Unit(place, Unit.Kind.FUNCTION, name);
        List<Symbol> dummies = Stream.generate(() -> unit.declare("X", Symbol.Kind.VARIABLE, type))
                .limit(function.fewestArguments())
                .toList();
        dummies.forEach(dummy -> dummy.setDummy(true));
        unit.setSignature(new Signature(name, dummies));
        Expr value = function.call(
                place, specific, dummies.stream().<Expr>map(Expr.Name::new).toList());
        Symbol result = new Symbol(name, place, Symbol.Kind.VARIABLE, value.type());
        unit.symbols().put(name, result);
        unit.body().add(new Stmt.Assignment(place, new Expr.Name(result), value));
        return unit;
    }
}
