package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Data;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Reads DATA statements, and initial values in declarations. */
final class DataParser {
    private static final Pattern REPEAT = Pattern.compile("\\w+\\*");

    private final Cursor in;
    private final Scope scope;
    private final ExpressionParser expressions;
    private boolean hasBitPattern;

    DataParser(Cursor in, Scope scope) {
        this.in = in;
        this.scope = scope;
        this.expressions = new ExpressionParser(in, scope);
    }

    void statement() {
        do {
            add(in.list(() -> expressions.listItem(this::target)), values());
            in.accept(",");
        } while (!in.atEnd());
    }

    /** {@code /1, 2/} or {@code = 1} after a name. */
    void initializer(Symbol symbol) {
        scope.variable(symbol.name(), in.place()).setSaved(true);
        List<Expr> target = List.of(new Expr.Name(symbol));
        if (!in.accept("=")) {
            add(target, values());
            return;
        }
        switch (Constants.fold(expressions.expression())) {
            case null -> throw in.error("the initial value of " + symbol + " must be a constant");
            case Expr.ArrayConstructor(List<Expr> items) ->
                add(target, items.stream().map(item -> new Data.Value(1, item)).toList());
            case Expr value ->
                add(target, List.of(new Data.Value(symbol.elements().orElse(1), value)));
        }
    }

    private void add(List<Expr> targets, List<Data.Value> values) {
        targets.forEach(this::checkBitPattern);
        hasBitPattern = false;
        scope.unit.data().add(new Data(in.place(), targets, values));
    }

    private void checkBitPattern(Expr target) {
        if (target instanceof Expr.ImpliedDo loop) {
            loop.items().forEach(this::checkBitPattern);
        } else if (hasBitPattern && !target.type().isInteger()) {
            throw in.error("binary, octal and hexadecimal constants are supported only for integers");
        }
    }

    private Expr target() {
        Expr target = expressions.variable();
        Objects.requireNonNull(target.variable()).setSaved(true);
        return target;
    }

    private List<Data.Value> values() {
        in.expect("/");
        List<Data.Value> values = in.list(() -> {
            long repeat = 1;
            if (in.at(REPEAT)) {
                repeat = Constants.integer(constant()).orElse(-1);
                if (repeat < 0) {
                    throw in.error("a repeat count must be an integer constant that is not negative");
                }
                in.expect("*");
            }
            return new Data.Value(repeat, constant());
        });
        in.expect("/");
        return values;
    }

    /** Not an expression, since the slash that ends the list would be taken for a division. */
    private Expr constant() {
        boolean negative = !in.accept("+") && in.accept("-");
        hasBitPattern |= in.at(Literals.BASED);
        Expr value = expressions.primary();
        if (Constants.fold(value) == null
                || value.rank() > 0
                || (negative && !value.type().isNumeric())) {
            throw in.error("the values in a DATA statement must be constants");
        }
        return negative ? new Expr.Unary(Operator.MINUS, value) : value;
    }
}
