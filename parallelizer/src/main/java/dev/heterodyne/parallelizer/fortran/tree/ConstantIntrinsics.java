package dev.heterodyne.parallelizer.fortran.tree;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The intrinsic functions that programs use in PARAMETER statements and bounds. */
final class ConstantIntrinsics {
    private ConstantIntrinsics() {}

    static @Nullable Expr fold(Expr.IntrinsicCall call) {
        if (call.arguments().isEmpty()) {
            return null;
        }
        Expr first = call.arguments().getFirst();
        Type type = call.type();
        boolean single = type.bytes() == Float.BYTES;
        return switch (call.function()) {
            case KIND -> Expr.of(first.type().part().bytes());
            case LEN -> first.type().bytes() < 0 ? null : Expr.of(first.type().bytes());
            case EPSILON -> Constants.number(single ? Math.ulp(1f) : Math.ulp(1d), 0, type);
            case TINY -> Constants.number(single ? Float.MIN_NORMAL : Double.MIN_NORMAL, 0, type);
            case HUGE ->
                type.isInteger()
                        ? Constants.whole(-1L >>> (Long.SIZE + 1 - Byte.SIZE * type.bytes()), type)
                        : Constants.number(single ? Float.MAX_VALUE : Double.MAX_VALUE, 0, type);
            default -> {
                List<Expr> values = Constants.foldScalars(call.arguments());
                yield values == null ? null : ofValues(call.function(), values, type);
            }
        };
    }

    private static @Nullable Expr ofValues(Intrinsic function, List<Expr> values, Type type) {
        Expr first = values.getFirst();
        if (first instanceof Expr.StringLiteral string) {
            return function == Intrinsic.ICHAR && !string.value().isEmpty()
                    ? Expr.of(string.value().charAt(0))
                    : null;
        }
        if (function == Intrinsic.INT
                || function == Intrinsic.REAL
                || (function == Intrinsic.CMPLX && values.size() == 1)) {
            return Constants.convert(first, type);
        }
        if (values.stream().allMatch(Expr.IntegerLiteral.class::isInstance) && type.isInteger()) {
            return ofIntegers(
                    function,
                    values.stream()
                            .mapToLong(v -> ((Expr.IntegerLiteral) v).value())
                            .toArray(),
                    type);
        }
        if (!values.stream()
                .allMatch(value -> value.type().isInteger() || value.type().isReal())) {
            return null;
        }
        double x = Constants.real(first);
        if (function == Intrinsic.CHAR) {
            return new Expr.StringLiteral(String.valueOf((char) ((int) x & 0xff)), false);
        }
        double y = Constants.real(values.getLast());
        double result = switch (function) {
            case CMPLX -> x;
            case ABS -> Math.abs(x);
            case MAX -> values.stream().mapToDouble(Constants::real).max().orElseThrow();
            case MIN -> values.stream().mapToDouble(Constants::real).min().orElseThrow();
            case NINT, ANINT -> Math.copySign(Math.abs(x) >= 0x1p52 ? x : (double) Math.round(Math.abs(x)), x);
            case FLOOR -> Math.floor(x);
            case CEILING -> Math.ceil(x);
            case SQRT -> Math.sqrt(x);
            case EXP -> Math.exp(x);
            case LOG -> Math.log(x);
            case LOG10 -> Math.log10(x);
            case SIN -> Math.sin(x);
            case COS -> Math.cos(x);
            case TAN -> Math.tan(x);
            case ASIN -> Math.asin(x);
            case ACOS -> Math.acos(x);
            case ATAN -> Math.atan(x);
            case ATAN2 -> Math.atan2(x, y);
            default -> Double.NaN;
        };
        return Double.isNaN(result) ? null : Constants.number(result, y, type);
    }

    private static @Nullable Expr ofIntegers(Intrinsic function, long[] values, Type type) {
        long a = values[0];
        long b = values[values.length - 1];
        return switch (function) {
            case ABS -> Constants.whole(Math.abs(a), type);
            case MAX -> Constants.whole(Arrays.stream(values).max().orElseThrow(), type);
            case MIN -> Constants.whole(Arrays.stream(values).min().orElseThrow(), type);
            case MOD -> b == 0 ? null : Constants.whole(a % b, type);
            case MODULO -> b == 0 ? null : Constants.whole(Math.floorMod(a, b), type);
            case DIM -> Constants.whole(Math.max(0, a - b), type);
            case SIGN -> Constants.whole(b < 0 ? -Math.abs(a) : Math.abs(a), type);
            case IAND -> Constants.whole(a & b, type);
            case IOR -> Constants.whole(a | b, type);
            case IEOR -> Constants.whole(a ^ b, type);
            case ISHFT -> b < 0 || b >= Long.SIZE ? null : Constants.whole(a << b, type);
            default -> null;
        };
    }
}
