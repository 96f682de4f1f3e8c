package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Directive;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one HPF directive. */
final class DirectiveParser {
    private static final String WITH = Squeezer.KEYWORD + "WITH";
    private static final String ONTO = Squeezer.KEYWORD + "ONTO";
    /** These say nothing that changes a result or that we need: overlap areas follow from the code. */
    private static final Pattern ADVICE = Pattern.compile("SHADOW|INHERIT|(?:NO)?SEQUENCE");

    private static final Pattern ATTRIBUTE =
            Pattern.compile("PROCESSORS|TEMPLATE|DIMENSION|DYNAMIC|(?:RE)?(?:ALIGN|DISTRIBUTE)");

    private final Cursor in;
    private final Scope scope;
    private final ExpressionParser expressions;

    DirectiveParser(Cursor in, Scope scope) {
        this.in = in;
        this.scope = scope;
        this.expressions = new ExpressionParser(in, scope);
    }

    static boolean isExecutable(Cursor in) {
        return in.at("INDEPENDENT") || in.at("REALIGN") || in.at("REDISTRIBUTE");
    }

    /** An attribute and a name that it applies to, with the positions of their texts. */
    private record Clause(String attribute, String name, int details, int suffix) {}

    /** Both {@code DISTRIBUTE A(BLOCK) ONTO P} and {@code DYNAMIC, DISTRIBUTE (BLOCK) ONTO P :: A, B} come to this. */
    private List<Clause> clauses() {
        if (in.at(ADVICE)) {
            return List.of();
        }
        List<Clause> attributes = new ArrayList<>();
        boolean combined = in.comes("::");
        do {
            Matcher attribute = in.accept(ATTRIBUTE);
            if (attribute == null) {
                throw in.error("this HPF directive is not supported: " + in.excerpt());
            }
            int details = in.position;
            if (combined) {
                skipDetails();
            }
            attributes.add(new Clause(attribute.group(), "", details, in.position));
            if (combined) {
                skipSuffix();
            }
        } while (combined && in.accept(","));
        in.accept("::");
        List<Clause> names = in.list(() -> {
            String name = in.name();
            int details = in.position;
            skipDetails();
            return new Clause("", name, details, 0);
        });
        int suffix = in.position;
        skipSuffix();
        in.expectEnd();

        List<Clause> clauses = new ArrayList<>();
        for (Clause name : names) {
            for (Clause attribute : attributes) {
                boolean declares = attribute.attribute.equals("PROCESSORS") || attribute.attribute.equals("TEMPLATE");
                clauses.add(new Clause(
                        attribute.attribute,
                        name.name,
                        combined && !declares ? attribute.details : name.details,
                        combined ? attribute.suffix : suffix));
            }
        }
        return clauses;
    }

    private void skipDetails() {
        in.accept("*");
        if (in.at("(")) {
            in.skipParentheses();
        }
    }

    private void skipSuffix() {
        if (in.accept(WITH) || in.accept(ONTO)) {
            in.accept("*");
            if (in.atName()) {
                in.name();
            }
            skipDetails();
        }
    }

    /** Declares the templates and processor arrangements. */
    void declare() {
        for (Clause clause : clauses()) {
            in.position = clause.details;
            boolean declares = clause.attribute.equals("PROCESSORS") || clause.attribute.equals("TEMPLATE");
            Symbol symbol =
                    declares ? scope.become(Symbol.Kind.valueOf(clause.attribute), clause.name, in.place()) : null;
            if (in.at("(") && (declares || clause.attribute.equals("DIMENSION"))) {
                Symbol shaped = symbol != null ? symbol : scope.get(clause.name, in.place());
                List<Dimension> dimensions = new TypeParser(in, scope).dimensions();
                if (dimensions.getLast().upper() == null) {
                    throw in.error("the size of " + shaped + " cannot be *");
                }
                shaped.setDimensions(dimensions);
            }
        }
    }

    List<Directive> executable() {
        if (!isExecutable(in) && !in.at(ADVICE)) {
            clauses();
            throw in.error("this directive must come before the executable statements");
        }
        return specification();
    }

    List<Directive> specification() {
        List<Directive> directives = new ArrayList<>();
        for (Clause clause : clauses()) {
            in.position = clause.details;
            in.accept("*");
            switch (clause.attribute) {
                case "DYNAMIC" -> directives.add(new Directive.Dynamic(in.place(), mappable(clause.name)));
                case "DISTRIBUTE", "REDISTRIBUTE" -> directives.add(distribute(mappable(clause.name), clause.suffix));
                case "ALIGN", "REALIGN" -> {
                    Symbol array = mappable(clause.name);
                    AlignmentParser alignment = new AlignmentParser(in, scope, array);
                    in.position = clause.suffix;
                    in.expect(WITH);
                    in.accept("*");
                    directives.add(alignment.with(mappable(in.name())));
                }
                default -> {}
            }
        }
        return directives;
    }

    private Symbol mappable(String name) {
        Symbol symbol = scope.find(name);
        if (symbol == null || !(symbol.kind() == Symbol.Kind.VARIABLE || symbol.kind() == Symbol.Kind.TEMPLATE)) {
            throw in.error(name + " is not declared as an array or a template");
        }
        return symbol;
    }

    private Directive distribute(Symbol target, int suffix) {
        List<Directive.Format> formats = in.at("(")
                ? in.parenthesized(this::format)
                : Collections.nCopies(target.rank(), new Directive.Format(Directive.Pattern.BLOCK, null));
        if (formats.size() != target.rank()) {
            throw in.error(target + " has " + target.rank() + " dimension(s), but " + formats.size() + " format(s)");
        }
        in.position = suffix;
        Symbol onto = null;
        if ((in.accept(ONTO + "*") || in.accept(ONTO)) && in.atName()) {
            String name = in.name();
            onto = scope.find(name);
            if (onto == null || onto.kind() != Symbol.Kind.PROCESSORS) {
                throw in.error(name + " is not declared by PROCESSORS");
            }
            if (formats.stream()
                            .filter(format -> format.pattern() != Directive.Pattern.COLLAPSED)
                            .count()
                    != onto.rank()) {
                throw in.error(name + " must have as many dimensions as " + target + " has distributed ones");
            }
        }
        return new Directive.Distribute(in.place(), target, formats, onto);
    }

    private Directive.Format format() {
        if (in.accept("*")) {
            return new Directive.Format(Directive.Pattern.COLLAPSED, null);
        }
        String name = in.name();
        if (!Set.of("BLOCK", "CYCLIC", "GEN_BLOCK", "INDIRECT").contains(name)) {
            throw in.error(name + " is not one of BLOCK, CYCLIC, GEN_BLOCK, INDIRECT and *");
        }
        Directive.Pattern pattern = Directive.Pattern.valueOf(name);
        boolean regular = pattern == Directive.Pattern.BLOCK || pattern == Directive.Pattern.CYCLIC;
        if (regular && !in.at("(")) {
            return new Directive.Format(pattern, null);
        }
        in.expect("(");
        Expr argument = expressions.expression();
        in.expect(")");
        if (!argument.type().isInteger()
                || argument.rank() != (regular ? 0 : 1)
                || Constants.integer(argument).orElse(1) < 1) {
            throw in.error(name + " needs " + (regular ? "a positive integer" : "a vector of integers"));
        }
        return new Directive.Format(pattern, argument);
    }

    /** Early HPF named the loops of the nest that the promise is for, as in {@code INDEPENDENT(J,I)}. */
    List<String> independentCounters() {
        in.expect("INDEPENDENT");
        return in.at("(") ? in.parenthesized(in::name) : List.of();
    }

    /** The rest of the directive. */
    Directive.Independent independent() {
        List<Symbol> privates = new ArrayList<>();
        List<Symbol> reductions = new ArrayList<>();
        while (in.accept(",") || !in.atEnd()) {
            List<Symbol> list = in.accept("NEW") ? privates : in.accept("REDUCTION") ? reductions : null;
            if (list == null) {
                throw in.expected("NEW or REDUCTION");
            }
            list.addAll(in.parenthesized(() -> scope.variable(in.name(), in.place())));
        }
        return new Directive.Independent(in.place(), List.copyOf(privates), List.copyOf(reductions));
    }
}
