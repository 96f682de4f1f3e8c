package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Intrinsic;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Shapes;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads expressions, resolving their names and checking their types. */
final class ExpressionParser {
    /** These two keep every later walk of the tree within the stack. */
    private static final int DEEPEST = 60;

    private static final int TALLEST = 400;
    static final Pattern NAME_AND_EQUALS = Pattern.compile("[A-Z]\\w*=(?!=)");
    /** Taken for external functions, these would get the wrong type or shape. */
    private static final Pattern LACKING =
            Pattern.compile("(C|EO)SHIFT|TRANSPOSE|MATMUL|M(AX|IN)LOC|SPREAD|(RE)?SHAPE|(UN)?PACK"
                    + "|TRANSFER|ADJUST[LR]|REPEAT|SCAN|VERIFY|SELECTED_\\w+_KIND|ISHFTC|[LR]SHIFT|ISNAN|HYPOT|NORM2|BIT_SIZE|DIGITS"
                    + "|(MAX|MIN)?EXPONENT|FRACTION|NEAREST|PRECISION|RADIX|RANGE|SCALE|(RR)?SPACING|PROCESSORS_SHAPE"
                    + "|GRADE_(UP|DOWN)|(SUM|PRODUCT|COPY|COUNT|M(AX|IN)VAL)_(PREFIX|SUFFIX|SCATTER)");

    private static final Map<String, Operator> SPELLINGS = new LinkedHashMap<>();

    static {
        // A spelling must come before any that is a prefix of it.
        SPELLINGS.putAll(Map.of("//", Operator.CONCATENATE, "/=", Operator.NE, "==", Operator.EQ));
        SPELLINGS.putAll(Map.of("<=", Operator.LE, ">=", Operator.GE, ".XOR.", Operator.NEQV));
        SPELLINGS.putAll(Map.of("<", Operator.LT, ">", Operator.GT));
        for (Operator operator : EnumSet.complementOf(EnumSet.of(Operator.NOT))) {
            SPELLINGS.put(operator.spelling(), operator);
        }
    }

    private final Cursor in;
    private final Scope scope;
    private int depth;
    private int openOperations;

    ExpressionParser(Cursor in, Scope scope) {
        this.in = in;
        this.scope = scope;
    }

    Expr expression() {
        return nested(() -> operation(0));
    }

    /** A scalar of that type. An integer may also be given as a real, as old compilers allowed. */
    Expr scalar(Type.Base base, String role) {
        Expr value = expression();
        if (base == Type.Base.INTEGER && value.type().isReal()) {
            value = Expr.convert(value, Type.INTEGER);
        }
        if (value.type().base() != base || value.rank() > 0) {
            throw in.error(role + " must be a scalar of type " + base);
        }
        return value;
    }

    Expr condition() {
        in.expect("(");
        Expr condition = scalar(Type.Base.LOGICAL, "a condition");
        in.expect(")");
        return condition;
    }

    long integerConstant(String role) {
        return Constants.integer(expression()).orElseThrow(() -> in.error(role + " must be an integer constant"));
    }

    /** Something that can be stored into. */
    Expr variable() {
        Expr target = reference();
        if (target.variable() == null || target.variable().kind() != Symbol.Kind.VARIABLE) {
            throw in.error(
                    target instanceof Expr.FunctionCall call
                            ? call.function() + " is not declared as an array"
                            : "only a variable can be given a value");
        }
        return target;
    }

    /** An item of a list, or an implied DO of such items. */
    Expr listItem(Supplier<Expr> plain) {
        if (!in.parenthesesHold("=")) {
            return plain.get();
        }
        return nested(() -> {
            in.expect("(");
            List<Expr> items = new ArrayList<>();
            do {
                items.add(listItem(plain));
                in.expect(",");
            } while (!in.at(NAME_AND_EQUALS));
            Control control = control(",");
            in.expect(")");
            return new Expr.ImpliedDo(List.copyOf(items), control);
        });
    }

    /** {@code I = 1, N, 2}, with the given separator. */
    Control control(String separator) {
        Symbol counter = scope.variable(in.name(), in.place());
        if (counter.isArray() || !(counter.type().isInteger() || counter.type().isReal())) {
            throw in.error("the counter " + counter + " must be an integer or real scalar");
        }
        in.expect("=");
        Expr first = bound(counter);
        in.expect(separator);
        Expr last = bound(counter);
        Expr step = in.accept(separator) ? bound(counter) : Expr.of(1);
        if (Constants.integer(step).orElse(1) == 0) {
            throw in.error("the step of a loop cannot be zero");
        }
        return new Control(counter, first, last, step);
    }

    private Expr bound(Symbol counter) {
        Expr bound = expression();
        if (bound.rank() > 0 || !(bound.type().isInteger() || bound.type().isReal())) {
            throw in.error("the bounds of a loop must be integer or real scalars");
        }
        return bound.type().isReal() && counter.type().isInteger() ? Expr.convert(bound, counter.type()) : bound;
    }

    /** The actual arguments of a call, in their parentheses. */
    List<Expr> arguments(Supplier<Integer> alternateReturn) {
        return in.parenthesized(() -> {
            if (in.accept("*") || in.accept("&")) {
                return new Expr.LabelReference(alternateReturn.get());
            }
            if (in.at(NAME_AND_EQUALS)) {
                throw in.error("keyword arguments are not supported");
            }
            int start = in.position;
            Symbol symbol = in.atName() ? scope.find(in.name()) : null;
            if (symbol != null
                    && (symbol.kind() == Symbol.Kind.EXTERNAL || symbol.kind() == Symbol.Kind.INTRINSIC)
                    && !in.at("(")) {
                return new Expr.Name(symbol);
            }
            in.position = start;
            return expression();
        });
    }

    private Expr nested(Supplier<Expr> part) {
        if (++depth > DEEPEST) {
            throw in.error("an expression may nest at most " + DEEPEST + " deep");
        }
        Expr result = part.get();
        depth--;
        return result;
    }

    /** Operands joined by operators of at least that precedence. */
    private Expr operation(int weakest) {
        requireLow(++openOperations);
        Expr left = prefixed(weakest);
        int height = height(left);
        for (Operator operator = operator(weakest); operator != null; operator = operator(weakest)) {
            Expr right = operation(operator.precedence() + (operator == Operator.POWER ? 0 : 1));
            height = Math.max(height, height(right)) + 1;
            requireLow(height);
            left = binary(operator, left, right);
        }
        openOperations--;
        return left;
    }

    private static int height(Expr expression) {
        int height = 0;
        for (Expr child : expression.children()) {
            height = Math.max(height, height(child) + 1);
        }
        return height;
    }

    private void requireLow(int height) {
        if (height > TALLEST) {
            throw in.error("an expression may have a chain of at most " + TALLEST + " operations");
        }
    }

    private @Nullable Operator operator(int weakest) {
        if (in.at(",") || in.at(")") || in.atEnd() || in.at("/)")) {
            return null;
        }
        for (Map.Entry<String, Operator> spelling : SPELLINGS.entrySet()) {
            if (in.at(spelling.getKey())) {
                return spelling.getValue().precedence() >= weakest && in.accept(spelling.getKey())
                        ? spelling.getValue()
                        : null;
            }
        }
        return null;
    }

    /** A sign may follow another operator, as in {@code A**-2}, and then applies to just that operand. */
    private Expr prefixed(int weakest) {
        Operator operator = in.accept("-")
                ? Operator.MINUS
                : in.accept("+") ? Operator.PLUS : in.accept(".NOT.") ? Operator.NOT : null;
        if (operator == null) {
            return primary();
        }
        Expr operand = operation(
                operator == Operator.NOT ? operator.precedence() : Math.max(weakest, operator.precedence() + 1));
        if (operator == Operator.NOT
                ? !operand.type().isLogical()
                : !operand.type().isNumeric()) {
            throw in.error(operator.spelling() + " cannot apply to " + operand.type());
        }
        return new Expr.Unary(operator, operand);
    }

    private Expr binary(Operator operator, Expr left, Expr right) {
        Type a = left.type();
        Type b = right.type();
        boolean numbers = a.isNumeric() && b.isNumeric();
        boolean strings = a.isCharacter() && b.isCharacter();
        boolean fits = switch (operator) {
            case POWER, TIMES, DIVIDE, PLUS, MINUS -> numbers;
            case CONCATENATE -> strings;
            case EQ, NE -> numbers || strings;
            case LT, LE, GT, GE -> strings || (numbers && !a.isComplex() && !b.isComplex());
            case NOT, AND, OR, EQV, NEQV -> a.isLogical() && b.isLogical();
        };
        if (!fits) {
            throw in.error(operator.spelling() + " cannot apply to " + a + " and " + b);
        }
        if (right.rank() > 0 && left.rank() > 0) {
            Shapes.requireConformable(left, right, in.place());
        }
        return new Expr.Binary(operator, left, right);
    }

    Expr primary() {
        Expr literal = Literals.read(in, scope);
        if (literal != null) {
            return literal.type().isCharacter() ? substring(literal) : literal;
        }
        if (in.atName()) {
            return reference();
        }
        if (in.accept("(/")) {
            return constructor("/)");
        }
        if (in.accept("[")) {
            return constructor("]");
        }
        if (!in.accept("(")) {
            throw in.expected("an expression");
        }
        Expr inner = expression();
        Expr result = in.accept(",")
                ? new Expr.ComplexLiteral(complexPart(inner), complexPart(expression()))
                : new Expr.Parentheses(inner);
        in.expect(")");
        return result;
    }

    private Expr complexPart(Expr part) {
        if (!(part.type().isReal() || part.type().isInteger()) || part.rank() > 0 || Constants.fold(part) == null) {
            throw in.error("the parts of a complex constant must be integer or real constants");
        }
        return part;
    }

    private Expr constructor(String close) {
        List<Expr> items = in.list(() -> listItem(this::expression));
        in.expect(close);
        if (items.stream()
                .anyMatch(item -> item instanceof Expr.ImpliedDo
                        || item.rank() > 0
                        || !item.type().equals(items.getFirst().type()))) {
            throw in.error("an array constructor may hold only scalars of one type");
        }
        return new Expr.ArrayConstructor(items);
    }

    private Expr reference() {
        String name = in.name();
        Symbol known = scope.find(name);
        boolean constant = known != null && known.kind() == Symbol.Kind.CONSTANT;
        if (known != null && known.isArray() && in.at("(")) {
            return substring(subscripted(constant ? known : scope.variable(name, in.place())));
        }
        if (in.at("(") && !in.parenthesesHold(":")) {
            return call(name, known);
        }
        Expr whole = substring(new Expr.Name(known != null && constant ? known : scope.variable(name, in.place())));
        if (in.at("(")) {
            throw in.error(name + " is neither an array nor a string");
        }
        return whole;
    }

    private Expr subscripted(Symbol array) {
        List<Expr> subscripts = in.parenthesized(this::subscript);
        if (subscripts.size() != array.rank()) {
            throw in.error(
                    array + " has " + array.rank() + " dimension(s), but " + subscripts.size() + " subscript(s)");
        }
        return subscripts.stream().anyMatch(subscript -> subscript.rank() > 0)
                ? new Expr.Section(array, subscripts)
                : new Expr.Element(array, subscripts);
    }

    /** An integer, a vector of them, or a range. */
    Expr subscript() {
        Expr first = in.at(":") ? null : expression();
        if (first != null) {
            first = first.type().isReal() ? Expr.convert(first, Type.INTEGER) : first;
            if (!first.type().isInteger() || first.rank() > (in.at(":") ? 0 : 1)) {
                throw in.error("a subscript must be an integer");
            }
            if (!in.at(":")) {
                return first;
            }
        }
        in.expect(":");
        Expr last = in.at(":") || in.at(",") || in.at(")") ? null : scalar(Type.Base.INTEGER, "a subscript");
        Expr step = in.accept(":") ? scalar(Type.Base.INTEGER, "a stride") : null;
        if (step != null && Constants.integer(step).orElse(1) == 0) {
            throw in.error("a stride cannot be zero");
        }
        return new Expr.Range(first, last, step);
    }

    private Expr substring(Expr string) {
        if (!string.type().isCharacter() || !in.accept("(")) {
            return string;
        }
        if (!(subscript() instanceof Expr.Range range) || range.step() != null) {
            throw in.error("a substring is written (first:last)");
        }
        in.expect(")");
        return new Expr.Substring(string, range.first(), range.last());
    }

    private Expr call(String name, @Nullable Symbol known) {
        List<Expr> arguments = arguments(() -> {
            throw in.error("a function cannot have an alternate return");
        });
        if (known != null && known.kind() == Symbol.Kind.STATEMENT_FUNCTION) {
            checkStatementFunction(known, arguments);
            return new Expr.FunctionCall(known, arguments);
        }
        Intrinsic intrinsic = Intrinsic.named(name);
        boolean undeclared = known == null || !(known.isDummy() || known.kind() == Symbol.Kind.EXTERNAL);
        if (undeclared && (intrinsic != null || LACKING.matcher(name).matches())) {
            if (scope.fileDefinesFunction(name)
                    && (intrinsic == null || !intrinsic.isFortran77())
                    && (known == null || known.kind() != Symbol.Kind.INTRINSIC)) {
                scope.get(name, in.place()).setDeclaredExternal(true);
            } else if (intrinsic == null) {
                throw in.error(
                        "the intrinsic function " + name + " is not supported; if it is your own, declare it EXTERNAL");
            } else {
                Expr call = intrinsic.call(in.place(), name, arguments);
                arguments.forEach(argument -> Shapes.requireConformable(arguments.getFirst(), argument, in.place()));
                if (known != null) {
                    scope.become(Symbol.Kind.INTRINSIC, name, in.place());
                }
                return call;
            }
        }
        return new Expr.FunctionCall(scope.function(name, in.place()), arguments);
    }

    private void checkStatementFunction(Symbol function, List<Expr> arguments) {
        List<Symbol> parameters = function.parameters();
        if (arguments.size() != parameters.size()) {
            throw in.error(function + " takes " + parameters.size() + " argument(s)");
        }
        for (int i = 0; i < arguments.size(); i++) {
            Type wanted = parameters.get(i).type();
            Type given = arguments.get(i).type();
            if (arguments.get(i).rank() > 0
                    || !(wanted.base() == given.base() || (wanted.isNumeric() && given.isNumeric()))) {
                throw in.error("argument " + (i + 1) + " of " + function + " must be a scalar of type " + wanted);
            }
        }
    }
}
