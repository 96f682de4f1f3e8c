package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Translates calls of subroutines, functions and statement functions. */
final class Calls {
    /** Statement functions are expanded where they are called, and can multiply. */
    private static final int MOST_EXPANSIONS = 20_000;

    private static final int DEEPEST_EXPANSION = 20;

    private final Translation in;
    private int expansions;
    private int depth;

    Calls(Translation in) {
        this.in = in;
    }

    String statement(Stmt.Call call) {
        String supplied = SystemRoutines.call(in, call.subroutine(), call.arguments());
        if (supplied != null) {
            return supplied + ";";
        }
        String invocation = invoke(call.subroutine(), call.arguments(), null);
        return call.targets().isEmpty() ? invocation + ";" : Statements.select(invocation, call.targets());
    }

    String value(Expr.FunctionCall call) {
        if (call.function().kind() == Symbol.Kind.STATEMENT_FUNCTION) {
            List<String> steps = new ArrayList<>();
            String result = in.values.value(expand(call, steps));
            return CText.sequence(steps, result);
        }
        String supplied = SystemRoutines.call(in, call.function(), call.arguments());
        return supplied != null ? CText.cast(call.type(), supplied) : invoke(call.function(), call.arguments(), null);
    }

    Strings.Text text(Expr.FunctionCall call, List<String> steps) {
        if (call.type().bytes() < 0) {
            throw in.place.error("the length of " + call.function() + " must be declared where it is called");
        }
        if (call.function().kind() == Symbol.Kind.STATEMENT_FUNCTION) {
            return in.strings.text(expand(call, steps), steps);
        }
        Strings.Text result = in.strings.text(new Expr.Name(in.frame.temporary(call.type())), steps);
        steps.add(invoke(call.function(), call.arguments(), result));
        return result;
    }

    /** Adds the steps that compute a statement function, and gives the variable that then has its value. */
    private Expr expand(Expr.FunctionCall call, List<String> steps) {
        Map<Expr, Expr> bound = new HashMap<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            Symbol parameter = call.function().parameters().get(i);
            bound.put(new Expr.Name(parameter), kept(call.arguments().get(i), parameter.type(), steps));
        }
        if (++expansions > MOST_EXPANSIONS || ++depth > DEEPEST_EXPANSION) {
            throw in.place.error("a unit's statement functions may nest " + DEEPEST_EXPANSION + " deep, and be called "
                    + MOST_EXPANSIONS + " times in all");
        }
        Expr body = call.function()
                .value()
                .rewrite(part -> part instanceof Expr.Name ? bound.getOrDefault(part, part) : part);
        Expr result = kept(body, call.type(), steps);
        depth--;
        return result;
    }

    private Expr kept(Expr value, Type type, List<String> steps) {
        Expr variable = new Expr.Name(in.frame.temporary(type));
        steps.add(in.values.assign(variable, value));
        return variable;
    }

    private String invoke(Symbol procedure, List<Expr> arguments, Strings.@Nullable Text result) {
        List<String> before = new ArrayList<>();
        List<String> after = new ArrayList<>();
        List<String> references = new ArrayList<>();
        List<String> lengths = new ArrayList<>();
        for (Expr argument : arguments) {
            Expr passed = argument.rank() > 0 ? in.arrays.contiguous(argument, before, after) : argument;
            if (passed instanceof Expr.Name(Symbol symbol)
                    && (symbol.kind() == Symbol.Kind.EXTERNAL || symbol.kind() == Symbol.Kind.INTRINSIC)) {
                references.add("(void *)" + procedure(symbol));
            } else if (passed.type().isCharacter()) {
                Strings.Text text = in.strings.text(passed, before);
                references.add(text.pointer());
                if (!(passed instanceof Expr.StringLiteral literal && literal.hollerith())) {
                    lengths.add(text.length());
                }
            } else if (!(passed instanceof Expr.LabelReference)) {
                references.add(
                        passed.variable() != null || passed.rank() > 0
                                ? in.values.address(passed)
                                : in.values.copy(passed));
            }
        }
        Linkage.Prototype prototype = Linkage.Prototype.of(
                procedure.type(), references.size() < arguments.size(), references.size(), lengths.size());
        String callee = procedure.isDummy()
                ? "((" + prototype.declare("(*)") + ")" + Frame.parameter(procedure) + ")"
                : in.linkage.callee(procedure, arguments.size(), prototype, in.place);
        if (result != null) {
            references.addFirst(result.arguments());
        }
        references.addAll(lengths);
        String call = CText.call(callee, references.toArray(String[]::new));
        if (after.isEmpty()) {
            return CText.sequence(before, call);
        }
        String value = prototype.result().equals("void") ? null : in.frame.local(prototype.result());
        before.add(value == null ? call : value + " = " + call);
        before.addAll(after);
        return CText.sequence(before, value == null ? "(void)0" : value);
    }

    private String procedure(Symbol symbol) {
        if (symbol.isDummy()) {
            return Frame.parameter(symbol);
        }
        if (symbol.kind() == Symbol.Kind.EXTERNAL) {
            return in.linkage.reference(symbol, Linkage.Prototype.of(symbol.type(), false, 0, 0), in.place);
        }
        // No Fortran name starts with a dollar sign.
        String name = "$" + symbol.name();
        if (!in.linkage.defines(name)) {
            in.linkage.define(IntrinsicValues.wrapper(name, symbol.name(), in.place));
        }
        return CText.external(name);
    }
}
