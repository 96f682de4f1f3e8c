package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Turns a SELECT CASE into a chain of IFs. */
final class Selection {
    private record Case(Place place, Expr condition, List<Stmt> body) {}

    private final Scope scope;
    private final List<Stmt> before = new ArrayList<>();
    private final List<Case> cases = new ArrayList<>();
    private Expr selector;
    private List<Stmt> otherwise = List.of();

    /** Reads the selector. */
    Selection(Cursor in, Scope scope) {
        this.scope = scope;
        in.expect("(");
        selector = new ExpressionParser(in, scope).expression();
        in.expect(")");
        in.expectEnd();
        Type type = selector.type();
        if (selector.rank() > 0 || !(type.isInteger() || type.isLogical() || type.isCharacter())) {
            throw in.error("SELECT CASE needs an integer, a logical value or a string");
        }
        List<Expr> parts = new ArrayList<>();
        selector.walk(parts::add);
        if (parts.stream().anyMatch(Expr.FunctionCall.class::isInstance)) {
            if (type.bytes() < 0) {
                throw in.error("a selector that calls a function must have a constant length");
            }
            Expr once = new Expr.Name(scope.temporary("CASE", type));
            before.add(new Stmt.Assignment(in.place(), once, selector));
            selector = once;
        }
    }

    /** Reads a CASE statement, and then its body. */
    void add(Cursor in, Supplier<List<Stmt>> body) {
        if (in.accept("CASEDEFAULT")) {
            otherwise = body.get();
            return;
        }
        in.expect("CASE(");
        List<Expr> conditions = in.list(() -> condition(in));
        in.expect(")");
        cases.add(new Case(in.place(), either(conditions), body.get()));
    }

    /** Balanced, so that a long list makes no tall tree. */
    private static Expr either(List<Expr> conditions) {
        int half = Math.ceilDiv(conditions.size(), 2);
        return conditions.size() == 1
                ? conditions.getFirst()
                : new Expr.Binary(
                        Operator.OR,
                        either(conditions.subList(0, half)),
                        either(conditions.subList(half, conditions.size())));
    }

    private Expr condition(Cursor in) {
        if (in.accept(":")) {
            return new Expr.Binary(Operator.LE, selector, constant(in));
        }
        Expr first = constant(in);
        if (first.type().isLogical() || !in.accept(":")) {
            return new Expr.Binary(first.type().isLogical() ? Operator.EQV : Operator.EQ, selector, first);
        }
        Expr from = new Expr.Binary(Operator.GE, selector, first);
        return in.at(",") || in.at(")")
                ? from
                : new Expr.Binary(Operator.AND, from, new Expr.Binary(Operator.LE, selector, constant(in)));
    }

    private Expr constant(Cursor in) {
        Expr value = new ExpressionParser(in, scope).scalar(selector.type().base(), "a CASE");
        if (Constants.fold(value) == null) {
            throw in.error("a CASE must be a constant");
        }
        return value;
    }

    List<Stmt> lower() {
        List<Stmt> chain = otherwise;
        for (Case next : cases.reversed()) {
            chain = List.of(new Stmt.If(next.place, next.condition, next.body, chain));
        }
        return Stream.concat(before.stream(), chain.stream()).toList();
    }
}
