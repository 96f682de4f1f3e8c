package dev.heterodyne.parallelizer.fortran.flow;

import dev.heterodyne.parallelizer.fortran.print.Printer;
import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Intrinsic;
import dev.heterodyne.parallelizer.fortran.tree.Storage;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Cast;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Literal;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Expr.Unary;
import dev.heterodyne.parallelizer.loop.Expr.Unknown;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns Fortran's variables and expressions into those of the loop representation. */
final class ValueTranslator {
    private final Program program;
    private final Unit unit;
    private final Consumer<Effects> untranslated;
    private final Map<Symbol, Variable> variables = new HashMap<>();
    private final Map<Variable, Symbol> symbols = new HashMap<>();
    private final IdentityHashMap<Ref, Expr> sources = new IdentityHashMap<>();

    /** @param untranslated is told the effects of each part that becomes an unknown */
    ValueTranslator(Program program, Unit unit, Consumer<Effects> untranslated) {
        this.program = program;
        this.unit = unit;
        this.untranslated = untranslated;
    }

    Symbol symbol(Variable variable) {
        return Objects.requireNonNull(symbols.get(variable));
    }

    boolean knows(Variable variable) {
        return symbols.containsKey(variable);
    }

    @Nullable
    Expr source(Ref reference) {
        return sources.get(reference);
    }

    Variable variable(Symbol symbol) {
        Variable known = variables.get(symbol);
        if (known != null) {
            return known;
        }
        List<Variable.Dimension> dimensions = new ArrayList<>();
        for (Dimension dimension : symbol.dimensions()) {
            // Old code gives a dummy's last dimension any bound at all, most often 1.
            boolean nominal = symbol.isDummy() && dimensions.size() == symbol.rank() - 1;
            dimensions.add(new Variable.Dimension(bound(dimension.lower()), bound(nominal ? null : dimension.upper())));
        }
        Storage storage = program.storage(unit);
        Storage.Slot slot = storage.slots().get(symbol);
        boolean overlaid = slot != null
                && storage.slots().keySet().stream()
                        .anyMatch(other -> !other.equals(symbol) && storage.overlap(symbol, other));
        Variable variable = new Variable(
                symbol.name(),
                type(symbol.type()),
                dimensions,
                program.outlives(unit, symbol) ? Variable.Storage.SHARED : Variable.Storage.LOCAL,
                slot != null && overlaid ? slot.block() : null);
        variables.put(symbol, variable);
        symbols.put(variable, symbol);
        return variable;
    }

    private dev.heterodyne.parallelizer.loop.Expr bound(@Nullable Expr bound) {
        boolean steady = bound != null
                && Exprs.isHarmless(bound)
                && !Exprs.mentions(
                        bound,
                        name -> !name.equals(unit.symbols().get(name.name()))
                                || program.written(unit, unit.body()).contains(name));
        return bound != null && steady ? of(bound) : new Unknown(Type.I32);
    }

    boolean isScalar(Expr target) {
        return target.rank() == 0 && (target instanceof Expr.Name || target instanceof Expr.Element);
    }

    Ref reference(Expr target) {
        Ref reference = new Ref(
                variable(Objects.requireNonNull(target.variable())),
                target.children().stream().map(this::of).toList());
        sources.put(reference, target);
        return reference;
    }

    /** An access by a statement that also changes some variables, perhaps before it evaluates the subscripts. */
    Ref reference(Effects effects, Access access, Set<Symbol> changed) {
        Expr.Element element = access.single() ? access.element() : Columns.of(program, unit, effects, access);
        if (element == null
                || element.subscripts().stream()
                        .anyMatch(subscript ->
                                Exprs.hasCall(subscript) || Exprs.mentions(subscript, changed::contains))) {
            return Ref.of(variable(access.symbol()));
        }
        Ref exact = reference(element);
        if (access.single()) {
            return exact;
        }
        var subscripts = new ArrayList<>(exact.subscripts());
        subscripts.set(0, new Unknown(Type.I32));
        return new Ref(exact.variable(), subscripts);
    }

    dev.heterodyne.parallelizer.loop.Expr converted(Expr value, dev.heterodyne.parallelizer.fortran.tree.Type wanted) {
        var translated = of(value);
        Type type = type(wanted);
        return translated.type() == type ? translated : new Cast(translated, type);
    }

    dev.heterodyne.parallelizer.loop.Expr of(Expr value) {
        Type type = type(value.type());
        OptionalLong constant = Constants.integer(value);
        if (constant.isPresent()) {
            return new Int(constant.getAsLong(), type);
        }
        return switch (value) {
            case Expr.Name _, Expr.Element _ when value.variable() != null && value.rank() == 0 -> reference(value);
            case Expr.RealLiteral _, Expr.LogicalLiteral _, Expr.StringLiteral _, Expr.ComplexLiteral _ ->
                new Literal(Printer.expression(value), type);
            case Expr.Name name
            when name.variable() == null -> new Literal(name.symbol().name(), type);
            case Expr.Parentheses(Expr inner) -> of(inner);
            case Expr.Unary unary ->
                switch (unary.operator()) {
                    case MINUS -> new Unary(Operator.NEGATE, of(unary.operand()), type);
                    case NOT -> new Unary(Operator.NOT, of(unary.operand()), type);
                    default -> of(unary.operand());
                };
            case Expr.Binary binary -> binary(binary, type);
            case Expr.IntrinsicCall call when call.function().isElemental() -> intrinsic(call, type);
            case Expr.FunctionCall call -> function(call, type);
            default -> unknown(value);
        };
    }

    private Unknown unknown(Expr value) {
        untranslated.accept(new EffectFinder(program, unit).of(value));
        return new Unknown(type(value.type()));
    }

    private dev.heterodyne.parallelizer.loop.Expr binary(Expr.Binary binary, Type type) {
        Operator operator = switch (binary.operator()) {
            case TIMES -> Operator.MULTIPLY;
            case DIVIDE -> Operator.DIVIDE;
            case PLUS -> Operator.ADD;
            case MINUS -> Operator.SUBTRACT;
            case EQ, EQV -> Operator.EQUAL;
            case NE, NEQV -> Operator.NOT_EQUAL;
            case LT -> Operator.LESS;
            case LE -> Operator.LESS_EQUAL;
            case GT -> Operator.GREATER;
            case GE -> Operator.GREATER_EQUAL;
            case AND -> Operator.AND;
            case OR -> Operator.OR;
            case POWER, CONCATENATE, NOT -> null;
        };
        if (operator == null) {
            return pure(binary.operator().name(), binary.children(), type);
        }
        var operands = binary.left().type().isNumeric()
                ? Intrinsic.commonType(binary.children())
                : binary.left().type();
        return new Binary(operator, converted(binary.left(), operands), converted(binary.right(), operands), type);
    }

    private dev.heterodyne.parallelizer.loop.Expr intrinsic(Expr.IntrinsicCall call, Type type) {
        List<Expr> arguments = call.arguments();
        Operator operator = switch (call.function()) {
            case MAX -> Operator.MAX;
            case MIN -> Operator.MIN;
            case MOD -> type.isInteger() ? Operator.REMAINDER : null;
            default -> null;
        };
        if (operator == null || !Intrinsic.commonType(arguments).equals(call.type())) {
            return pure(call.function().name(), arguments, type);
        }
        return arguments.stream()
                .map(argument -> converted(argument, call.type()))
                .reduce((left, right) -> new Binary(operator, left, right, type))
                .orElseThrow();
    }

    private dev.heterodyne.parallelizer.loop.Expr function(Expr.FunctionCall call, Type type) {
        if (call.function().kind() == Symbol.Kind.STATEMENT_FUNCTION) {
            return type == Type.OTHER || call.arguments().stream().anyMatch(Exprs::hasCall)
                    ? unknown(call)
                    : of(call.expanded());
        }
        Effects effects = new EffectFinder(program, unit).of(call);
        boolean ofArgumentsAlone = effects.obstacle() == null
                && effects.commonReads().isEmpty()
                && effects.commonWrites().isEmpty()
                && effects.accesses().stream().allMatch(access -> access.isRead() && access.single());
        return ofArgumentsAlone ? pure(call.function().name(), call.arguments(), type) : unknown(call);
    }

    private dev.heterodyne.parallelizer.loop.Expr pure(String name, List<Expr> arguments, Type type) {
        return new dev.heterodyne.parallelizer.loop.Expr.Intrinsic(
                name, arguments.stream().map(this::of).toList(), type);
    }

    private static Type type(dev.heterodyne.parallelizer.fortran.tree.Type type) {
        return switch (type.base()) {
            case INTEGER ->
                switch (type.bytes()) {
                    case 1 -> Type.I8;
                    case 2 -> Type.I16;
                    case 4 -> Type.I32;
                    default -> Type.I64;
                };
            case REAL -> type.bytes() == 4 ? Type.F32 : Type.F64;
            case COMPLEX -> Type.COMPLEX;
            case LOGICAL -> Type.BOOL;
            case CHARACTER, NONE -> Type.OTHER;
        };
    }
}
