package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Intrinsic;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Translates character expressions. Each adds to a list the steps that must run before its text can be used. */
final class Strings {
    /** Both are C expressions without side effects. */
    record Text(String pointer, String length) {
        String arguments() {
            return pointer + ", " + length;
        }
    }

    private final Translation in;

    Strings(Translation in) {
        this.in = in;
    }

    /** For a whole array, its first element. */
    Text text(Expr expression, List<String> steps) {
        return switch (expression) {
            case Expr.StringLiteral literal ->
                new Text(
                        CText.string(literal.value()),
                        Integer.toString(literal.value().length()));
            case Expr.Name _
            when Constants.fold(expression) instanceof Expr.StringLiteral literal -> text(literal, steps);
            case Expr.Name(Symbol symbol) -> new Text(in.frame.address(symbol), in.frame.length(symbol));
            case Expr.Element element -> {
                String length = in.frame.length(element.array());
                yield new Text(
                        keep(
                                "char *",
                                in.frame.address(element.array()) + " + " + length + " * " + in.values.index(element),
                                steps),
                        length);
            }
            case Expr.Substring(Expr string, Expr first, Expr last) -> {
                Text whole = text(string, steps);
                String from = first == null ? "1" : keep("int", in.values.integer(first), steps);
                String to = last == null ? whole.length : in.values.integer(last);
                yield new Text(
                        "(" + whole.pointer + " + " + from + " - 1)",
                        keep("int", CText.call("f_max_i4", "0", to + " - " + from + " + 1"), steps));
            }
            case Expr.Parentheses(Expr inner) -> joined(List.of(inner), steps);
            case Expr.Binary _ -> {
                List<Expr> parts = new ArrayList<>();
                addOperands(expression, parts);
                yield joined(parts, steps);
            }
            case Expr.FunctionCall call -> in.calls.text(call, steps);
            case Expr.IntrinsicCall call
            when call.function() == Intrinsic.CHAR ->
                new Text("&" + keep("char", in.values.value(call.arguments().getFirst()), steps), "1");
            case Expr.IntrinsicCall call
            when call.function() == Intrinsic.TRIM -> {
                Text whole = text(call.arguments().getFirst(), steps);
                yield new Text(whole.pointer, keep("int", CText.call("f_trimmed", whole.arguments()), steps));
            }
            default -> throw in.place.error("a string is needed here");
        };
    }

    /** An integer that is below, at or above zero. */
    String compare(Expr left, Expr right) {
        return call("f_compare", List.of(left, right));
    }

    /** A call of a function of the run-time library whose arguments are all strings. */
    String call(String function, List<Expr> strings) {
        List<String> steps = new ArrayList<>();
        String[] arguments =
                strings.stream().map(string -> text(string, steps).arguments()).toArray(String[]::new);
        return CText.sequence(steps, CText.call(function, arguments));
    }

    /** Room for a string of that length. */
    Text room(String length, List<String> steps) {
        String kept = keep("int", length, steps);
        return new Text(keep("char *", CText.call("f_reserve", "&" + in.frame.buffer(), kept), steps), kept);
    }

    private static void addOperands(Expr concatenation, List<Expr> parts) {
        if (concatenation instanceof Expr.Binary) {
            concatenation.children().forEach(operand -> addOperands(operand, parts));
        } else {
            parts.add(concatenation);
        }
    }

    private Text joined(List<Expr> parts, List<String> steps) {
        List<Text> texts = parts.stream().map(part -> text(part, steps)).toList();
        Text whole = room(texts.stream().map(Text::length).collect(Collectors.joining(" + ")), steps);
        String end = keep("char *", whole.pointer, steps);
        texts.forEach(text -> steps.add(end + " = " + CText.call("f_append", end, text.arguments())));
        return whole;
    }

    private String keep(String type, String value, List<String> steps) {
        String name = in.frame.local(type);
        steps.add(name + " = " + value);
        return name;
    }
}
