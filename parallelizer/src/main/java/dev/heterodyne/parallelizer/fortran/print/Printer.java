package dev.heterodyne.parallelizer.fortran.print;

import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Directive;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.IoSpecifier;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Signature;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes Fortran. The text has one char for each byte, so save it as ISO 8859-1. */
public final class Printer {
    private final Cards out = new Cards();

    private Printer() {}

    public static String print(List<Unit> units) {
        Printer printer = new Printer();
        for (Unit unit : units) {
            if (!unit.equals(units.getFirst())) {
                printer.out.blankLine();
            }
            printer.unit(unit);
        }
        return printer.out.toString();
    }

    public static String statements(List<Stmt> statements) {
        Printer printer = new Printer();
        printer.block(statements);
        return printer.out.toString();
    }

    public static String expression(Expr expression) {
        return Cards.plain(ExpressionPrinter.print(expression));
    }

    public static String directive(Directive directive) {
        return DirectivePrinter.print(directive);
    }

    private void unit(Unit unit) {
        switch (unit.kind()) {
            case PROGRAM -> {
                if (!unit.name().isEmpty()) {
                    out.statement("PROGRAM " + unit.name());
                }
            }
            case BLOCK_DATA -> out.statement(("BLOCK DATA " + unit.name()).strip());
            case SUBROUTINE, FUNCTION -> out.statement(unit.kind() + " " + signature(unit.signature()));
        }
        unit.comments().forEach(out::comment);
        new DeclarationPrinter(unit, out).print();
        block(unit.body());
        unit.formats().forEach((label, format) -> {
            out.label(label);
            out.statement("FORMAT " + format);
        });
        out.statement("END");
    }

    private static String signature(Signature signature) {
        return signature.name() + "(" + DeclarationPrinter.joined(signature.dummies()) + ")";
    }

    private void block(List<Stmt> statements) {
        statements.forEach(this::statement);
        out.flushLabel();
    }

    private void inner(List<Stmt> statements) {
        out.depth++;
        block(statements);
        out.depth--;
    }

    private void statement(Stmt statement) {
        switch (statement) {
            case Stmt.Label label -> out.label(label.label());
            case Stmt.Comment comment -> out.comment(comment.text());
            case Stmt.Remap remap -> {
                out.flushLabel();
                out.directive("RE" + DirectivePrinter.print(remap.mapping()));
            }
            case Stmt.Entry entry -> {
                out.flushLabel();
                out.statement("ENTRY " + signature(entry.signature()));
            }
            case Stmt.Do loop -> {
                if (loop.independent() != null) {
                    out.directive(DirectivePrinter.print(loop.independent()));
                }
                construct("DO " + ExpressionPrinter.control(loop.control(), ", "), loop.body(), "END DO");
            }
            case Stmt.DoWhile loop ->
                construct("DO WHILE (" + ExpressionPrinter.print(loop.condition()) + ")", loop.body(), "END DO");
            case Stmt.Forall forall -> forall(forall);
            case Stmt.If branch -> conditional(branch);
            default -> out.statement(Objects.requireNonNull(oneLine(statement)));
        }
    }

    private void construct(String heading, List<Stmt> body, String end) {
        out.statement(heading);
        inner(body);
        out.statement(end);
    }

    private void forall(Stmt.Forall forall) {
        if (forall.independent()) {
            out.directive("INDEPENDENT");
        }
        String heading = Stream.concat(
                        forall.indices().stream().map(index -> ExpressionPrinter.control(index, ":")),
                        Stream.ofNullable(forall.mask()).map(ExpressionPrinter::print))
                .collect(Collectors.joining(", ", "FORALL (", ")"));
        if (forall.body().size() == 1 && forall.body().getFirst() instanceof Stmt.Assignment assignment) {
            out.statement(heading + " " + oneLine(assignment));
        } else {
            construct(heading, forall.body(), "END FORALL");
        }
    }

    private void conditional(Stmt.If first) {
        String action = first.then().size() == 1 && first.otherwise().isEmpty()
                ? oneLine(first.then().getFirst())
                : null;
        out.statement("IF (" + ExpressionPrinter.print(first.condition()) + ") " + (action == null ? "THEN" : action));
        if (action != null) {
            return;
        }
        inner(first.then());
        List<Stmt> rest = first.otherwise();
        while (rest.size() == 1 && rest.getFirst() instanceof Stmt.If next) {
            out.statement("ELSE IF (" + ExpressionPrinter.print(next.condition()) + ") THEN");
            inner(next.then());
            rest = next.otherwise();
        }
        if (!rest.isEmpty()) {
            out.statement("ELSE");
            inner(rest);
        }
        out.statement("END IF");
    }

    /** The text of a statement that a logical IF can hold, and null for any other. */
    private static @Nullable String oneLine(Stmt statement) {
        String targets = DeclarationPrinter.joined(statement.targets());
        return switch (statement) {
            case Stmt.Assignment(Place _, Expr target, Expr value) ->
                ExpressionPrinter.print(target) + " = " + ExpressionPrinter.print(value);
            case Stmt.ArithmeticIf branch -> "IF (" + ExpressionPrinter.print(branch.value()) + ") " + targets;
            case Stmt.Goto _ -> "GO TO " + targets;
            case Stmt.ComputedGoto jump -> "GO TO (" + targets + "), " + ExpressionPrinter.print(jump.selector());
            case Stmt.AssignedGoto jump ->
                "GO TO " + jump.variable() + (targets.isEmpty() ? "" : ", (" + targets + ")");
            case Stmt.AssignLabel assign -> "ASSIGN " + assign.label() + " TO " + assign.variable();
            case Stmt.Call(Place _, Symbol subroutine, List<Expr> arguments) ->
                "CALL " + subroutine
                        + (arguments.isEmpty()
                                ? ""
                                : arguments.stream()
                                        .map(argument -> (argument instanceof Expr.LabelReference ? "*" : "")
                                                + ExpressionPrinter.print(argument))
                                        .collect(Collectors.joining(", ", "(", ")")));
            case Stmt.Return exit -> "RETURN" + optional(exit.alternate());
            case Stmt.Stop stop -> (stop.pause() ? "PAUSE" : "STOP") + optional(stop.code());
            case Stmt.Allocate(Place _, Symbol array, List<Expr> bounds) -> {
                List<Dimension> dimensions = IntStream.range(0, array.rank())
                        .mapToObj(i -> new Dimension(bounds.get(2 * i), bounds.get(2 * i + 1)))
                        .toList();
                yield "ALLOCATE (" + DeclarationPrinter.declarator(array, dimensions) + ")";
            }
            case Stmt.Deallocate deallocate -> "DEALLOCATE (" + deallocate.array() + ")";
            case Stmt.Io io -> io(io);
            case Stmt.Label _,
                    Stmt.Comment _,
                    Stmt.Remap _,
                    Stmt.Entry _,
                    Stmt.Do _,
                    Stmt.DoWhile _,
                    Stmt.Forall _,
                    Stmt.If _ -> null;
        };
    }

    private static String optional(@Nullable Expr operand) {
        return operand == null ? "" : " " + ExpressionPrinter.print(operand);
    }

    private static String io(Stmt.Io io) {
        String specifiers = io.specifiers().entrySet().stream()
                .map(entry -> (entry.getKey().compareTo(IoSpecifier.FMT) <= 0 ? "" : entry.getKey() + "=")
                        + ExpressionPrinter.print(entry.getValue()))
                .collect(Collectors.joining(", "));
        return io.verb() + " (" + specifiers + ")"
                + (io.items().isEmpty() ? "" : " " + ExpressionPrinter.list(io.items()));
    }
}
