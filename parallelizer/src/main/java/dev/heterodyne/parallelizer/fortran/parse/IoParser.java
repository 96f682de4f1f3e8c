package dev.heterodyne.parallelizer.fortran.parse;

import static dev.heterodyne.parallelizer.fortran.tree.IoSpecifier.ACTION;
import static dev.heterodyne.parallelizer.fortran.tree.IoSpecifier.END;
import static dev.heterodyne.parallelizer.fortran.tree.IoSpecifier.ERR;
import static dev.heterodyne.parallelizer.fortran.tree.IoSpecifier.FILE;
import static dev.heterodyne.parallelizer.fortran.tree.IoSpecifier.FMT;
import static dev.heterodyne.parallelizer.fortran.tree.IoSpecifier.IOSTAT;
import static dev.heterodyne.parallelizer.fortran.tree.IoSpecifier.POSITION;
import static dev.heterodyne.parallelizer.fortran.tree.IoSpecifier.REC;
import static dev.heterodyne.parallelizer.fortran.tree.IoSpecifier.STATUS;
import static dev.heterodyne.parallelizer.fortran.tree.IoSpecifier.UNIT;

import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.IoSpecifier;
import dev.heterodyne.parallelizer.fortran.tree.IoVerb;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads input and output statements. */
final class IoParser {
    private static final Pattern KEYWORD = Pattern.compile("([A-Z]+)=(?!=)");

    private final Cursor in;
    private final Labels labels;
    private final ExpressionParser expressions;
    private final Map<IoSpecifier, Expr> specifiers = new EnumMap<>(IoSpecifier.class);

    IoParser(Cursor in, Scope scope, Labels labels) {
        this.in = in;
        this.labels = labels;
        this.expressions = new ExpressionParser(in, scope);
    }

    /** Null, with the cursor unmoved, if the statement is of another kind. */
    @Nullable
    Stmt statement() {
        if (in.accept("PRINT")) {
            return onDefaultUnit(IoVerb.WRITE);
        }
        for (IoVerb verb : IoVerb.values()) {
            if (!in.accept(verb.name())) {
                continue;
            }
            if (in.at("(") && !(verb == IoVerb.READ && in.at("('("))) {
                controlList(verb);
            } else if (verb == IoVerb.READ) {
                return onDefaultUnit(verb);
            } else if (verb.compareTo(IoVerb.REWIND) >= 0) {
                specifiers.put(UNIT, value(verb, UNIT));
            } else {
                throw in.expected("'('");
            }
            return finish(verb);
        }
        return null;
    }

    private Stmt onDefaultUnit(IoVerb verb) {
        specifiers.put(UNIT, new Expr.Star());
        specifiers.put(FMT, value(verb, FMT));
        if (!in.atEnd()) {
            in.expect(",");
        }
        return finish(verb);
    }

    private void controlList(IoVerb verb) {
        in.expect("(");
        in.each(() -> {
            Matcher keyword = in.accept(KEYWORD);
            String name = keyword != null ? keyword.group(1) : specifiers.isEmpty() ? "UNIT" : "FMT";
            IoSpecifier specifier = allowed(verb).stream()
                    .filter(candidate -> candidate.name().equals(name))
                    .findFirst()
                    .orElseThrow(() -> in.error(name + "= is not supported in " + verb));
            if (specifiers.put(specifier, value(verb, specifier)) != null) {
                throw in.error(name + "= is given twice");
            }
        });
        in.expect(")");
        if (specifiers.containsKey(UNIT) == (verb == IoVerb.INQUIRE && specifiers.containsKey(FILE))) {
            throw in.error(verb + (verb == IoVerb.INQUIRE ? " needs either a unit or a file" : " needs a unit"));
        }
    }

    private static Set<IoSpecifier> allowed(IoVerb verb) {
        Set<IoSpecifier> allowed = EnumSet.of(UNIT, IOSTAT, ERR);
        allowed.addAll(
                switch (verb) {
                    case READ -> EnumSet.of(FMT, REC, END);
                    case WRITE -> EnumSet.of(FMT, REC);
                    case OPEN -> EnumSet.range(FILE, ACTION);
                    case CLOSE -> EnumSet.of(STATUS);
                    case INQUIRE -> EnumSet.complementOf(EnumSet.of(FMT, REC, STATUS, POSITION, ACTION, END));
                    case REWIND, BACKSPACE, ENDFILE -> EnumSet.of(UNIT);
                });
        return allowed;
    }

    private Expr value(IoVerb verb, IoSpecifier specifier) {
        if (specifier == ERR || specifier == END) {
            return new Expr.LabelReference(labels.target(in));
        }
        if (specifier == FMT && in.atDigit()) {
            return new Expr.LabelReference(labels.format(in));
        }
        if (specifier != UNIT && specifier != FMT) {
            return expressions.scalar(specifier.base(), specifier + "=");
        }
        boolean transfers = verb == IoVerb.READ || verb == IoVerb.WRITE;
        if (transfers && in.accept("*")) {
            return new Expr.Star();
        }
        Expr value = expressions.expression();
        boolean number = value.type().isInteger() && value.rank() == 0;
        boolean contiguous = value.rank() == 0 || value instanceof Expr.Name;
        if (specifier == UNIT
                && !number
                && !(transfers && value.type().isCharacter() && contiguous && value.variable() != null)) {
            throw in.error("a unit must be an integer" + (transfers ? ", * or a character variable" : ""));
        }
        if (specifier == FMT
                && !(value.type().isCharacter() && contiguous)
                && !(value instanceof Expr.Name && (number || value.rank() > 0))) {
            throw in.error("a format must be a label, a string, an array, * or an assigned variable");
        }
        return value;
    }

    private Stmt finish(IoVerb verb) {
        List<Expr> items = List.of();
        if (!in.atEnd() && (verb == IoVerb.READ || verb == IoVerb.WRITE)) {
            in.accept(",");
            items = in.list(
                    () -> expressions.listItem(verb == IoVerb.READ ? expressions::variable : expressions::expression));
        }
        Stmt.Io statement = new Stmt.Io(in.place(), verb, specifiers, items);
        specifiers.forEach((specifier, value) -> {
            if (statement.sets(specifier) && value.variable() == null) {
                throw in.error(specifier + "= must be a variable");
            }
        });
        return statement;
    }
}
