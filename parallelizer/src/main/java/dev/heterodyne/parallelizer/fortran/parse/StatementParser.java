package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Shapes;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one executable statement that opens no block. */
final class StatementParser {
    private static final Pattern LATER_FORTRAN = Pattern.compile("NAMELIST|MODULE|USE|CONTAINS"
            + "|INTERFACE|TYPE|POINTER|RECURSIVE|PURE|ENCODE|DECODE|STRUCTURE|EXTRINSIC");

    private final Cursor in;
    private final Scope scope;
    private final Labels labels;
    private final ExpressionParser expressions;

    StatementParser(Cursor in, Scope scope, Labels labels) {
        this.in = in;
        this.scope = scope;
        this.labels = labels;
        this.expressions = new ExpressionParser(in, scope);
    }

    /** Nothing for a CONTINUE, one statement for each array of an ALLOCATE or DEALLOCATE, and otherwise one. */
    List<Stmt> statement() {
        List<Stmt> statements;
        if (in.atAssignment()) {
            statements = List.of(assignment());
        } else if (in.accept("WHERE")) {
            statements = new Where(in, scope).lower(() -> List.of(assignment()), List::of);
        } else if (in.accept("ALLOCATE")) {
            statements = in.parenthesized(this::allocation);
        } else if (in.accept("DEALLOCATE")) {
            statements = in.parenthesized(() -> new Stmt.Deallocate(in.place(), allocatable()));
        } else {
            statements = in.accept("CONTINUE") ? List.of() : List.of(action());
        }
        in.expectEnd();
        return statements;
    }

    private Stmt allocation() {
        Symbol array = allocatable();
        List<Expr> bounds = new TypeParser(in, scope)
                .dimensions().stream().flatMap(Dimension::expressions).toList();
        if (bounds.size() != 2 * array.rank()
                || bounds.stream().anyMatch(bound -> !bound.type().isInteger() || bound.rank() > 0)) {
            throw in.error(array + " needs integer bounds for " + array.rank() + " dimension(s)");
        }
        return new Stmt.Allocate(in.place(), array, bounds);
    }

    private Symbol allocatable() {
        Symbol array = scope.get(in.name(), in.place());
        if (!array.isAllocatable()) {
            throw in.error(in.at("=") ? array + "= is not supported" : array + " is not ALLOCATABLE");
        }
        return array;
    }

    private Stmt action() {
        Place place = in.place();
        if (in.at("IF(") && in.accept("IF")) {
            return conditional();
        } else if (in.accept("GOTO")) {
            return jump();
        } else if (in.accept("CALL")) {
            Symbol subroutine = scope.subroutine(in.name(), place);
            return new Stmt.Call(
                    place, subroutine, in.atEnd() ? List.of() : expressions.arguments(() -> labels.target(in)));
        } else if (in.accept("RETURN")) {
            return new Stmt.Return(
                    place, in.atEnd() ? null : expressions.scalar(Type.Base.INTEGER, "an alternate return"));
        } else if (in.accept("STOP")) {
            return new Stmt.Stop(place, stopCode(), false);
        } else if (in.accept("PAUSE")) {
            return new Stmt.Stop(place, stopCode(), true);
        } else if (in.accept("ASSIGN")) {
            int label = labels.assigned(in);
            in.expect("TO");
            return new Stmt.AssignLabel(place, label, labelVariable());
        } else if (in.accept("EXIT")) {
            return new Stmt.Goto(place, labels.exit(labels.enclosing(in)));
        } else if (in.accept("CYCLE")) {
            return new Stmt.Goto(place, labels.cycle(labels.enclosing(in)));
        } else if (in.accept("FORALL")) {
            return forall(() -> List.of(assignment()));
        }
        Stmt io = new IoParser(in, scope, labels).statement();
        if (io != null) {
            return io;
        }
        Matcher later = in.accept(LATER_FORTRAN);
        throw in.error(
                later != null
                        ? later.group() + " is not supported"
                        : "this is no statement that can stand here: " + in.excerpt());
    }

    private Stmt assignment() {
        Expr target = expressions.variable();
        in.expect("=");
        Expr value = expressions.expression();
        requireAssignable(in, target, value);
        return new Stmt.Assignment(in.place(), target, value);
    }

    static void requireAssignable(Cursor in, Expr target, Expr value) {
        Type to = target.type();
        Type from = value.type();
        boolean flag = (to.isLogical() || to.isInteger()) && (from.isLogical() || from.isInteger());
        boolean hollerith = value instanceof Expr.StringLiteral literal && literal.hollerith();
        if (!(to.base() == from.base() || (to.isNumeric() && from.isNumeric()) || flag || hollerith)) {
            throw in.error("a value of type " + from.base() + " cannot be assigned to a variable of type " + to.base());
        }
        if (target.rank() == 0 && value.rank() > 0) {
            throw in.error("an array cannot be assigned to a scalar");
        }
        Shapes.requireConformable(target, value, in.place());
    }

    private Stmt conditional() {
        int open = in.position;
        in.skipParentheses();
        boolean arithmetic = in.atDigit();
        in.position = open;
        if (!arithmetic) {
            Expr condition = expressions.condition();
            int action = in.position;
            if (in.accept("IF(") && !in.atAssignment()) {
                in.position--;
                in.skipParentheses();
                if (in.atName()) {
                    throw in.error("a logical IF cannot hold another");
                }
            }
            in.position = action;
            return new Stmt.If(in.place(), condition, statement(), List.of());
        }
        in.expect("(");
        Expr value = expressions.expression();
        in.expect(")");
        List<Integer> targets = in.list(() -> labels.target(in));
        if (targets.size() != 3
                || value.rank() > 0
                || !(value.type().isInteger() || value.type().isReal())) {
            throw in.error("an arithmetic IF needs an integer or real scalar and three labels");
        }
        return new Stmt.ArithmeticIf(in.place(), value, targets.get(0), targets.get(1), targets.get(2));
    }

    private Stmt jump() {
        if (in.atDigit()) {
            return new Stmt.Goto(in.place(), labels.target(in));
        }
        if (in.at("(")) {
            List<Integer> targets = in.parenthesized(() -> labels.target(in));
            in.accept(",");
            return new Stmt.ComputedGoto(in.place(), targets, expressions.scalar(Type.Base.INTEGER, "the selector"));
        }
        Symbol variable = labelVariable();
        in.accept(",");
        return new Stmt.AssignedGoto(
                in.place(), variable, in.atEnd() ? List.of() : in.parenthesized(() -> labels.listed(in)));
    }

    private Symbol labelVariable() {
        Symbol variable = scope.variable(in.name(), in.place());
        if (!variable.type().equals(Type.INTEGER) || variable.isArray()) {
            throw in.error(variable + " must be an integer scalar to hold a label");
        }
        return variable;
    }

    private @Nullable Expr stopCode() {
        if (in.atEnd()) {
            return null;
        }
        Expr code = Constants.fold(expressions.expression());
        if (!(code instanceof Expr.IntegerLiteral || code instanceof Expr.StringLiteral)) {
            throw in.error("the code of a STOP or PAUSE must be an integer or string constant");
        }
        return code;
    }

    /** The header in parentheses, and then the body. */
    Stmt.Forall forall(Supplier<List<Stmt>> body) {
        List<Control> indices = new ArrayList<>();
        Expr mask = null;
        in.expect("(");
        do {
            if (in.at(ExpressionParser.NAME_AND_EQUALS)) {
                indices.add(expressions.control(":"));
            } else {
                mask = expressions.scalar(Type.Base.LOGICAL, "the mask of a FORALL");
            }
        } while (mask == null && in.accept(","));
        in.expect(")");
        if (indices.isEmpty()
                || indices.stream().anyMatch(index -> !index.counter().type().isInteger())) {
            throw in.error("a FORALL needs integer indices");
        }
        List<Stmt> statements = body.get();
        for (Stmt statement : statements) {
            if (!(statement instanceof Stmt.Assignment
                    || statement instanceof Stmt.Forall
                    || statement instanceof Stmt.Comment)) {
                throw statement.place().error("a FORALL may hold only assignments and other FORALLs");
            }
        }
        return new Stmt.Forall(in.place(), List.copyOf(indices), mask, statements, false);
    }
}
