package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Intrinsic;
import dev.heterodyne.parallelizer.fortran.tree.Shapes;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one specification statement into the unit's tables. */
final class DeclarationParser {
    private static final Pattern LETTER_RANGE = Pattern.compile("([A-Z])(?:-([A-Z]))?");
    private static final Pattern SELECTOR_THEN_LETTERS = Pattern.compile("\\*|\\([^,]*?\\)\\(");
    private static final Pattern INTENT = Pattern.compile("INTENT\\((IN|OUT|INOUT)\\)");

    private final Cursor in;
    private final Scope scope;
    private final Unit unit;
    private final TypeParser types;
    private final ExpressionParser expressions;

    DeclarationParser(Cursor in, Scope scope) {
        this.in = in;
        this.scope = scope;
        this.unit = scope.unit;
        this.types = new TypeParser(in, scope);
        this.expressions = new ExpressionParser(in, scope);
    }

    /** False, with the cursor unmoved, if the statement is of another kind. */
    boolean declaration() {
        Type type = TypeParser.keyword(in);
        if (type != null) {
            typed(types.selector(type));
        } else if (keyword("IMPLICITNONE")) {
            scope.setImplicitNone();
        } else if (keyword("IMPLICIT")) {
            in.each(this::implicit);
        } else if (keyword("DIMENSION")) {
            in.each(() -> dimension(scope.get(in.name(), in.place())));
        } else if (keyword("ALLOCATABLE")) {
            in.each(() -> {
                Symbol array = scope.variable(in.name(), in.place());
                array.setAllocatable(true);
                if (in.at("(")) {
                    dimension(array);
                }
            });
        } else if (keyword("PARAMETER(")) {
            in.each(this::constant);
            in.expect(")");
        } else if (keyword("COMMON")) {
            common();
        } else if (keyword("EQUIVALENCE")) {
            in.each(this::equivalence);
        } else if (keyword("EXTERNAL")) {
            in.each(() -> external(in.name()));
        } else if (keyword("INTRINSIC")) {
            in.each(this::intrinsic);
        } else if (keyword("SAVE")) {
            in.each(this::save);
        } else {
            return false;
        }
        in.expectEnd();
        return true;
    }

    private boolean keyword(String word) {
        return in.accept(word + "::") || in.accept(word);
    }

    private void typed(Type type) {
        Set<String> attributes = new HashSet<>();
        int shape = -1;
        if (in.comes("::")) {
            while (in.accept(",")) {
                if (in.accept("DIMENSION")) {
                    shape = in.position;
                    in.skipParentheses();
                } else if (in.accept(INTENT) == null) {
                    String attribute = in.name();
                    if (!Set.of("PARAMETER", "SAVE", "EXTERNAL", "ALLOCATABLE").contains(attribute)) {
                        throw in.error("the attribute " + attribute + " is not supported");
                    }
                    attributes.add(attribute);
                }
            }
            in.expect("::");
        } else {
            in.accept(",");
        }
        int common = shape;
        in.each(() -> entity(type, common, attributes));
    }

    /** The shape is where the bounds of a DIMENSION attribute stand, or -1. */
    private void entity(Type type, int shape, Set<String> attributes) {
        Symbol symbol = scope.get(in.name(), in.place());
        Type sized = types.length(type);
        if (in.at("(")) {
            dimension(symbol);
        } else if (shape >= 0) {
            int resume = in.position;
            in.position = shape;
            dimension(symbol);
            in.position = resume;
        }
        scope.declareType(symbol, types.length(sized), in.place());
        if (attributes.contains("EXTERNAL")) {
            external(symbol.name());
        }
        symbol.setSaved(symbol.isSaved() || attributes.contains("SAVE"));
        symbol.setAllocatable(symbol.isAllocatable() || attributes.contains("ALLOCATABLE"));
        if (attributes.contains("PARAMETER")) {
            define(symbol.name());
        } else if (in.at("=") || in.at("/")) {
            new DataParser(in, scope).initializer(symbol);
        }
    }

    private void dimension(Symbol symbol) {
        if (symbol.isArray() || symbol.kind() != Symbol.Kind.VARIABLE) {
            throw in.error(symbol + (symbol.isArray() ? " already has dimensions" : " cannot be an array"));
        }
        symbol.setDimensions(types.dimensions(symbol));
    }

    private void implicit() {
        Type keyword = TypeParser.keyword(in);
        if (keyword == null) {
            throw in.expected("a type");
        }
        Type type = in.at(SELECTOR_THEN_LETTERS) ? types.selector(keyword) : keyword;
        in.expect("(");
        in.each(() -> {
            Matcher range = in.accept(LETTER_RANGE);
            if (range == null
                    || range.group().charAt(0)
                            > range.group().charAt(range.group().length() - 1)) {
                throw in.error("expected a letter, or letters in order such as A-H");
            }
            scope.setImplicit(
                    range.group().charAt(0), range.group().charAt(range.group().length() - 1), type);
        });
        in.expect(")");
    }

    private void constant() {
        define(in.name());
    }

    private void define(String name) {
        in.expect("=");
        Expr value = expressions.expression();
        if (scope.get(name, in.place()).kind() == Symbol.Kind.CONSTANT) {
            throw in.error(name + " already has a value");
        }
        Symbol symbol = scope.become(Symbol.Kind.CONSTANT, name, in.place());
        symbol.defineConstant(value);
        Expr folded = Constants.fold(new Expr.Name(symbol));
        if (folded == null || value.rank() != symbol.rank()) {
            throw in.error("the value of " + name + " must be a constant of type " + symbol.type()
                    + (symbol.isArray() ? ", as (/ ... /)" : ""));
        }
        Shapes.requireConformable(new Expr.Name(symbol), value, in.place());
        symbol.setType(folded.type());
        moveLast(symbol);
    }

    private void moveLast(Symbol symbol) {
        unit.symbols().remove(symbol.name());
        unit.symbols().put(symbol.name(), symbol);
    }

    private void common() {
        String block = "";
        do {
            if (in.accept("/")) {
                block = in.at("/") ? "" : in.name();
                in.expect("/");
            }
            Symbol member = scope.variable(in.name(), in.place());
            if (in.at("(")) {
                dimension(member);
            }
            unit.commons().computeIfAbsent(block, _ -> new ArrayList<>()).add(member);
        } while (in.accept(",") || in.at("/"));
    }

    /** An array's dimensions may come later, so these lists are checked with the rest at the unit's end. */
    private void equivalence() {
        List<Expr> set = in.parenthesized(() -> {
            Symbol symbol = scope.variable(in.name(), in.place());
            Expr part = in.at("(") && !in.parenthesesHold(":")
                    ? new Expr.Element(symbol, in.parenthesized(expressions::subscript))
                    : new Expr.Name(symbol);
            if (!in.at("(")) {
                return part;
            }
            List<Expr> bounds = in.parenthesized(expressions::subscript);
            if (bounds.size() != 1 || !(bounds.getFirst() instanceof Expr.Range range)) {
                throw in.error("a substring is written (first:last)");
            }
            return new Expr.Substring(part, range.first(), range.last());
        });
        if (set.size() < 2) {
            throw in.error("an EQUIVALENCE needs at least two variables");
        }
        unit.equivalences().add(set);
    }

    private void external(String name) {
        scope.become(Symbol.Kind.EXTERNAL, name, in.place()).setDeclaredExternal(true);
    }

    private void intrinsic() {
        String name = in.name();
        if (Intrinsic.named(name) == null) {
            throw in.error("the intrinsic function " + name + " is not supported");
        }
        scope.become(Symbol.Kind.INTRINSIC, name, in.place());
    }

    /** COMMON blocks are always kept, so naming one changes nothing. */
    private void save() {
        if (in.accept("/")) {
            in.name();
            in.expect("/");
        } else {
            scope.variable(in.name(), in.place()).setSaved(true);
        }
    }

    /** Whether an assignment among the declarations defines a function. */
    boolean atStatementFunction() {
        int start = in.position;
        Symbol known = scope.find(in.name());
        boolean found = in.at("(") && !in.parenthesesHold(":") && (known == null || !known.isArray());
        in.position = start;
        return found;
    }

    void statementFunction() {
        String name = in.name();
        List<Symbol> parameters = in.parenthesized(() -> {
            Symbol parameter = in.atName() ? scope.variable(in.name(), in.place()) : null;
            if (parameter == null || parameter.isArray() || !(in.at(",") || in.at(")"))) {
                throw in.error(name + " is not declared as an array");
            }
            return parameter;
        });
        in.expect("=");
        Expr body = expressions.expression();
        in.expectEnd();
        if (scope.get(name, in.place()).kind() == Symbol.Kind.STATEMENT_FUNCTION) {
            throw in.error(name + " is not declared as an array");
        }
        Symbol function = scope.become(Symbol.Kind.STATEMENT_FUNCTION, name, in.place());
        StatementParser.requireAssignable(in, new Expr.Name(function), body);
        function.defineStatementFunction(parameters, body);
        moveLast(function);
    }
}
