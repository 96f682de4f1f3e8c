package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Signature;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Translates executable statements. Each goes on a line of its own, after a {@code #line} that gives its place. */
final class Statements {
    /** Where RETURN goes, and what holds the number of an alternate return. */
    static final String EXIT = "leave";

    static final String ALTERNATE = "alternate";

    private final Translation in;
    private final StringBuilder out = new StringBuilder();

    Statements(Translation in) {
        this.in = in;
    }

    static String entryLabel(Signature entry) {
        return "entry_" + entry.name();
    }

    static String lineDirective(Place place) {
        return place.line() == 0 ? "\n" : "\n#line " + place.line() + " " + CText.utf8(place.file()) + "\n";
    }

    static String joined(List<String> expressions) {
        return expressions.stream().map(expression -> expression + "; ").collect(Collectors.joining());
    }

    /** Jumps to the target that the selector numbers from 1, if there is one. */
    static String select(String selector, List<Integer> targets) {
        return IntStream.range(0, targets.size())
                .mapToObj(i -> "case " + (i + 1) + ": goto " + CText.label(targets.get(i)) + "; ")
                .collect(Collectors.joining("", "switch (" + selector + ") { ", "}"));
    }

    /** The heading of a C loop. Its state is in variables of the whole function, since a GOTO may leave and come back. */
    static String loop(Translation in, Control control) {
        Values values = in.values;
        Type type = control.counter().type();
        String counter = in.frame.scalar(control.counter());
        List<String> steps = new ArrayList<>();
        Control fixed = control.map(bound -> values.once(bound, type, steps));
        steps.add(counter + " = " + values.value(fixed.first()));
        String test;
        if (fixed.step() instanceof Expr.IntegerLiteral step) {
            test = counter + (step.value() > 0 ? " <= " : " >= ") + values.value(fixed.last());
        } else {
            Expr span = new Expr.Binary(
                    Operator.PLUS, new Expr.Binary(Operator.MINUS, fixed.last(), fixed.first()), fixed.step());
            String trips = in.frame.local(CText.type(type.isInteger() ? type : Type.INTEGER));
            steps.add(trips + " = " + values.value(new Expr.Binary(Operator.DIVIDE, span, fixed.step())));
            test = trips + "-- > 0";
        }
        return "for (" + String.join(", ", steps) + "; " + test + "; " + counter + " += " + values.value(fixed.step())
                + ") ";
    }

    String translate(List<Stmt> body) {
        body.forEach(this::statement);
        return out.toString();
    }

    private void block(String heading, List<Stmt> body) {
        out.append(heading).append("{");
        body.forEach(this::statement);
        out.append(" }");
    }

    private void moveTo(Place place) {
        in.place = place;
        out.append(lineDirective(place));
    }

    private void statement(Stmt statement) {
        if (statement instanceof Stmt.Comment || statement instanceof Stmt.Remap) {
            return;
        }
        moveTo(statement.place());
        switch (statement) {
            case Stmt.Do loop -> block(loop(in, loop.control()), loop.body());
            case Stmt.DoWhile loop -> block("while (" + in.values.value(loop.condition()) + ") ", loop.body());
            case Stmt.If branch -> {
                block("if (" + in.values.value(branch.condition()) + ") ", branch.then());
                if (!branch.otherwise().isEmpty()) {
                    block(" else ", branch.otherwise());
                }
            }
            case Stmt.Label label -> out.append(CText.label(label.label())).append(":;");
            case Stmt.Entry entry -> out.append(entryLabel(entry.signature())).append(":;");
            default -> out.append("{ ").append(simple(statement)).append(" }");
        }
    }

    private String simple(Stmt statement) {
        Values values = in.values;
        return switch (statement) {
            case Stmt.Assignment assignment ->
                assignment.target().rank() > 0
                        ? in.dynamic.checkShape(assignment) + in.arrays.assignment(assignment)
                        : values.assign(assignment.target(), assignment.value()) + ";";
            case Stmt.Forall forall -> in.arrays.forall(forall);
            case Stmt.ArithmeticIf(Place _, Expr value, int negative, int zero, int positive) ->
                CText.type(value.type()) + " value = " + values.value(value) + "; if (value < 0) goto "
                        + CText.label(negative) + "; if (value == 0) goto " + CText.label(zero) + "; goto "
                        + CText.label(positive) + ";";
            case Stmt.Goto jump -> "goto " + CText.label(jump.label()) + ";";
            case Stmt.ComputedGoto jump -> select(values.value(jump.selector()), jump.targets());
            case Stmt.AssignedGoto jump ->
                jump.targets().stream()
                                .distinct()
                                .map(label -> "case " + label + ": goto " + CText.label(label) + "; ")
                                .collect(Collectors.joining(
                                        "", "switch (" + in.frame.scalar(jump.variable()) + ") { ", "} "))
                        + CText.call("f_die", in.where(), "\"the variable holds no label that this GO TO may go to\"")
                        + ";";
            case Stmt.AssignLabel assign -> in.frame.scalar(assign.variable()) + " = " + assign.label() + ";";
            case Stmt.Call call -> in.calls.statement(call);
            case Stmt.Return(Place _, Expr alternate) ->
                (alternate == null ? "" : ALTERNATE + " = " + values.integer(alternate) + "; ") + "goto " + EXIT + ";";
            case Stmt.Stop(Place _, Expr code, boolean pause) -> {
                long number = code instanceof Expr.IntegerLiteral integer ? integer.value() : 0;
                String text = code == null
                        ? "0"
                        : CText.string(
                                code instanceof Expr.StringLiteral string ? string.value() : Long.toString(number));
                yield (pause ? CText.call("f_pause", text) : CText.call("f_stop", text, Integer.toString((int) number)))
                        + ";";
            }
            case Stmt.Allocate allocate -> in.dynamic.allocate(allocate);
            case Stmt.Deallocate deallocate -> in.dynamic.deallocate(deallocate.array());
            case Stmt.Io io -> new IoStatements(in, io).translate();
            default -> throw new IllegalArgumentException("not a simple statement: " + statement);
        };
    }
}
