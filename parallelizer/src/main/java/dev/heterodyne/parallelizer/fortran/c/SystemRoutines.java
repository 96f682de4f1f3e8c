package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The clocks, random numbers and system services that compilers supply beyond the standard. A program's own routine goes first. */
final class SystemRoutines {
    private static final int TICKS_IN_A_SECOND = 1000;

    private SystemRoutines() {}

    /** The C expression for the call, or null if it is not of one of these with arguments that fit. */
    static @Nullable String call(Translation in, Symbol procedure, List<Expr> arguments) {
        if (procedure.isDummy() || in.linkage.defines(procedure.name())) {
            return null;
        }
        Values values = in.values;
        return switch ((procedure.type().equals(Type.NONE) ? "CALL " : "") + procedure + shape(arguments)) {
            case "CALL CPU_TIME(r)", "CALL SECOND(r)" -> values.value(arguments.getFirst()) + " = f_seconds()";
            case "SECOND()" -> "f_seconds()";
            case "ETIME(a)" -> CText.call("f_etime", values.address(arguments.getFirst()), "0");
            case "DTIME(a)" -> CText.call("f_etime", values.address(arguments.getFirst()), "1");
            case "CALL SYSTEM_CLOCK(i)", "CALL SYSTEM_CLOCK(ii)", "CALL SYSTEM_CLOCK(iii)" -> {
                List<String> answers =
                        List.of("f_seconds() * " + TICKS_IN_A_SECOND, "" + TICKS_IN_A_SECOND, "" + Integer.MAX_VALUE);
                yield IntStream.range(0, arguments.size())
                        .mapToObj(i -> values.value(arguments.get(i)) + " = " + answers.get(i))
                        .collect(Collectors.joining(", "));
            }
            case "RAND()", "RAN()" -> "f_rand(0)";
            case "IRAND()" -> "f_irand(0)";
            case "RAND(i)", "RAND(n)", "RAN(i)", "RAN(n)" -> CText.call("f_rand", values.integer(arguments.getFirst()));
            case "IRAND(i)", "IRAND(n)" -> CText.call("f_irand", values.integer(arguments.getFirst()));
            case "CALL SRAND(i)", "CALL SRAND(n)" -> CText.call("f_srand", values.integer(arguments.getFirst()));
            case "CALL EXIT()" -> "f_exit(0)";
            case "CALL EXIT(i)", "CALL EXIT(n)" -> CText.call("f_exit", values.integer(arguments.getFirst()));
            case "CALL ABORT()" -> CText.call("f_die", in.where(), "\"ABORT was called\"");
            case "CALL FLUSH()", "CALL FLUSH(i)", "CALL FLUSH(n)" -> "f_flush()";
            case "IARGC()", "COMMAND_ARGUMENT_COUNT()" -> "f_argument_count()";
            case "CALL GETARG(is)",
                    "CALL GETARG(ns)",
                    "CALL GET_COMMAND_ARGUMENT(is)",
                    "CALL GET_COMMAND_ARGUMENT(ns)" -> {
                List<String> steps = new ArrayList<>();
                Strings.Text text = in.strings.text(arguments.get(1), steps);
                yield CText.sequence(
                        steps, CText.call("f_argument", values.integer(arguments.getFirst()), text.arguments()));
            }
            default -> null;
        };
    }

    /** A letter for each argument: a variable that is integer, real or a string, a real array, or an integer value. */
    private static String shape(List<Expr> arguments) {
        StringBuilder shape = new StringBuilder("(");
        for (Expr argument : arguments) {
            Type type = argument.type();
            if (argument.rank() > 0) {
                shape.append(argument instanceof Expr.Name && type.equals(Type.REAL) ? 'a' : '?');
            } else if (argument.variable() == null) {
                shape.append(type.isInteger() ? 'n' : '?');
            } else {
                shape.append(type.isInteger() ? 'i' : type.isReal() ? 'r' : type.isCharacter() ? 's' : '?');
            }
        }
        return shape.append(')').toString();
    }
}
