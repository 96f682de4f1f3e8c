package dev.heterodyne.parallelizer.c;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Expr.Select;
import dev.heterodyne.parallelizer.loop.Expr.Unary;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Lowers expressions. Their side effects are emitted as statements, ahead of the one that uses the value. */
final class ExpressionLowering {
    private static final Set<String> CONVERSIONS = Set.of(
            "IntegralCast",
            "IntegralToFloating",
            "FloatingToIntegral",
            "FloatingCast",
            "IntegralToBoolean",
            "FloatingToBoolean");

    private final Lowering state;
    private final Calls calls;

    ExpressionLowering(Lowering state) {
        this.state = state;
        this.calls = new Calls(state, this);
    }

    /** Lowers an expression whose value is not used. */
    void effect(Node wrapped) {
        Node node = wrapped.inner();
        String operator = node.get("opcode");
        if (node.get("castKind").equals("ToVoid") || operator.equals(",")) {
            node.children.forEach(this::effect);
        } else if (node.is("CompoundAssignOperator") || operator.equals("=")) {
            assignment(node, false);
        } else if (operator.equals("++") || operator.equals("--")) {
            increment(node, false);
        } else if (node.is("CallExpr")) {
            calls.call(node);
        } else if (node.is("ConditionalOperator")) {
            Expr condition = condition(node.child(0));
            state.out.add(new If(
                    state.site(),
                    condition,
                    state.capture(() -> effect(node.child(1))),
                    state.capture(() -> effect(node.child(2)))));
        } else {
            value(node);
        }
    }

    Expr condition(Node node) {
        return Arithmetic.condition(value(node));
    }

    Expr value(Node wrapped) {
        Node node = wrapped.inner();
        return switch (node.kind()) {
            case "IntegerLiteral", "CharacterLiteral" ->
                Exprs.cast(
                        new Int(new BigInteger(node.get("value")).longValue(), Type.I64), Types.require(node.type()));
            case "FloatingLiteral" -> {
                Type type = Types.require(node.type());
                String text = node.get("value").replace("Inf", "Infinity");
                yield Arithmetic.real(
                        type == Type.F32 ? (double) Float.parseFloat(text) : Double.parseDouble(text), type);
            }
            case "DeclRefExpr" -> enumerator(node);
            case "ImplicitCastExpr", "CStyleCastExpr" -> cast(node);
            case "UnaryOperator" -> unary(node);
            case "BinaryOperator" -> binary(node);
            case "CompoundAssignOperator" -> assignment(node, true);
            case "ConditionalOperator" -> select(node);
            case "UnaryExprOrTypeTraitExpr" -> size(node);
            case "CallExpr" -> {
                Expr result = calls.call(node);
                if (result == null) {
                    throw new Unsupported("uses a result of type " + node.type());
                }
                yield result;
            }
            default -> throw new Unsupported("has a construct that kernels lack (" + node.kind() + ")");
        };
    }

    private Expr enumerator(Node node) {
        Long value = state.program.enumerator(node.get("referencedDecl.id"));
        if (value == null) {
            throw new Unsupported("uses " + node.get("referencedDecl.name") + " as a value");
        }
        return Exprs.cast(new Int(value, Type.I64), Types.require(node.type()));
    }

    private Expr size(Node node) {
        if (!node.get("name").equals("sizeof")) {
            throw new Unsupported("uses " + node.get("name"));
        }
        return new Int(
                Types.size(
                        node.type("argType").isEmpty() ? node.child(0).type() : node.type("argType"),
                        state.program.typedefs()),
                Type.U64);
    }

    private Expr cast(Node node) {
        if (node.get("castKind").equals("LValueToRValue")) {
            return load(node.child(0).inner());
        }
        if (!CONVERSIONS.contains(node.get("castKind"))) {
            throw new Unsupported("uses a pointer as a value");
        }
        return Arithmetic.convert(value(node.child(0)), node.type());
    }

    private Expr load(Node object) {
        if (object.is("DeclRefExpr")) {
            String id = object.get("referencedDecl.id");
            Expr argument = state.frame.values.get(id);
            if (argument != null) {
                return argument;
            }
            Node declaration = state.program.declaration(id);
            Node initial = declaration.initializer();
            // A constant that lasts has a constant value, which callers of its function cannot name.
            if (initial != null
                    && declaration.type().startsWith("const ")
                    && (declaration.parent == state.program.unit()
                            || declaration.get("storageClass").equals("static"))) {
                return value(initial);
            }
        }
        return ref(object);
    }

    Ref ref(Node object) {
        if (Types.isPointer(object.type())) {
            throw new Unsupported("changes or tests a pointer");
        }
        return state.variables.ref(place(object), Types.require(object.type()));
    }

    private Expr unary(Node node) {
        Node operand = node.child(0);
        return switch (node.get("opcode")) {
            case "++", "--" -> increment(node, true);
            case "+" -> value(operand);
            case "-" -> Arithmetic.negate(value(operand));
            case "~" -> new Unary(Operator.COMPLEMENT, value(operand), Types.require(node.type()));
            case "!" -> Exprs.not(condition(operand));
            default -> throw new Unsupported("uses a pointer as a value");
        };
    }

    private Expr increment(Node node, boolean used) {
        Ref target = ref(node.child(0));
        boolean late = node.get("isPostfix").equals("true");
        Expr old = used && late ? state.frozen(target.variable().name() + "_old", target) : target;
        Type type = Arithmetic.promoted(target.type());
        Operator operator = node.get("opcode").equals("++") ? Operator.ADD : Operator.SUBTRACT;
        Expr raised = new Binary(operator, Exprs.cast(target, type), Arithmetic.convert(Exprs.ONE, type), type);
        Expr stored = store(target, Arithmetic.convert(raised, node.type()), used && !late);
        return late ? old : stored;
    }

    private Expr assignment(Node node, boolean used) {
        Ref target = ref(node.child(0));
        Expr value = value(node.child(1));
        if (node.is("CompoundAssignOperator")) {
            String symbol = node.get("opcode");
            Type type = Types.require(node.type("computeResultType"));
            Operator operator = Arithmetic.operator(symbol.substring(0, symbol.length() - 1));
            value = Arithmetic.convert(new Binary(operator, Exprs.cast(target, type), value, type), node.type());
        }
        return store(target, value, used);
    }

    private Expr store(Ref target, Expr value, boolean used) {
        // The store may change the element's own subscripts.
        boolean indirect =
                target.subscripts().stream().anyMatch(part -> Exprs.mentions(part, variable -> !variable.isScalar()));
        Expr stored = used && indirect ? state.frozen("value", value) : value;
        state.assign(target, stored);
        return indirect ? stored : target;
    }

    private Expr binary(Node node) {
        String symbol = node.get("opcode");
        if (symbol.equals("=")) {
            return assignment(node, true);
        }
        if (symbol.equals(",")) {
            effect(node.child(0));
            return value(node.child(1));
        }
        Operator operator = Arithmetic.operator(symbol);
        if (operator != Operator.AND && operator != Operator.OR) {
            return Arithmetic.apply(operator, value(node.child(0)), value(node.child(1)), Types.require(node.type()));
        }
        Expr left = condition(node.child(0));
        Branch right = branch(node.child(1));
        if (right.effects().isEmpty()) {
            return new Binary(operator, left, Arithmetic.condition(right.value()), Type.I32);
        }
        var tested = new Branch(right.effects(), Arithmetic.truth(right.value()));
        return operator == Operator.AND
                ? chosen(left, tested, new Branch(List.of(), Exprs.ZERO))
                : chosen(left, new Branch(List.of(), Exprs.ONE), tested);
    }

    /** A value, and the statements that have to run before it. */
    record Branch(List<Stmt> effects, Expr value) {}

    Branch branch(Node node) {
        List<Expr> value = new ArrayList<>();
        List<Stmt> effects = state.capture(() -> value.add(value(node)));
        return new Branch(effects, value.getFirst());
    }

    private Expr select(Node node) {
        Expr condition = condition(node.child(0));
        Branch then = branch(node.child(1));
        Branch otherwise = branch(node.child(2));
        return then.effects().isEmpty() && otherwise.effects().isEmpty()
                ? new Select(condition, then.value(), otherwise.value(), Types.require(node.type()))
                : chosen(condition, then, otherwise);
    }

    private Expr chosen(Expr condition, Branch then, Branch otherwise) {
        Ref result = state.temporary("chosen", then.value().type());
        Function<Branch, List<Stmt>> side = branch -> state.capture(() -> {
            state.out.addAll(branch.effects());
            state.assign(result, branch.value());
        });
        state.out.add(new If(state.site(), condition, side.apply(then), side.apply(otherwise)));
        return result;
    }

    private Place place(Node wrapped) {
        Node node = wrapped.inner();
        if (node.is("DeclRefExpr")) {
            return new Place(state.root(node.get("referencedDecl.id")));
        }
        if (node.is("ArraySubscriptExpr")) {
            return offset(node, false);
        }
        if (node.is("MemberExpr")) {
            Node field = state.program.declaration(node.get("referencedMemberDecl"));
            if (field.parent == null
                    || !field.parent.get("tagUsed").equals("struct")
                    || !field.get("isBitfield").isEmpty()
                    || node.get("name").isEmpty()) {
                throw new Unsupported("uses a union, a bit-field or an unnamed member");
            }
            Place whole = node.get("isArrow").equals("true") ? pointer(node.child(0)) : place(node.child(0));
            return whole.then(new Place.Field(node.get("name")));
        }
        if (node.is("UnaryOperator") && node.get("opcode").equals("*")) {
            return pointer(node.child(0));
        }
        throw new Unsupported("has a construct that kernels lack (" + node.kind() + ")");
    }

    /** A pointer plus or minus an integer, in either order. */
    private Place offset(Node node, boolean backwards) {
        int side = Types.isPointer(node.child(0).type()) ? 0 : 1;
        Place base = pointer(node.child(side));
        Expr count = value(node.child(1 - side));
        return base.plus(backwards ? Exprs.subtract(Exprs.ZERO, count) : count);
    }

    /** The object that a pointer points to. */
    Place pointer(Node wrapped) {
        Node node = wrapped.inner();
        String operation = node.get("castKind") + node.get("opcode");
        if (node.type().contains("volatile") || node.is("CompoundAssignOperator")) {
            throw new Unsupported("uses a volatile object, or changes a pointer");
        }
        return switch (operation) {
            case "ArrayToPointerDecay" ->
                place(node.child(0))
                        .then(new Place.Index(Exprs.ZERO, node.child(0).type()));
            case "LValueToRValue" -> {
                Place known = state.frame.pointers.get(node.child(0).inner().get("referencedDecl.id"));
                if (node.child(0).type().contains("volatile")) {
                    throw new Unsupported("uses a volatile pointer");
                }
                yield known != null ? known : place(node.child(0)).then(new Place.Target());
            }
            case "&" -> place(node.child(0));
            case "+", "-" -> offset(node, operation.equals("-"));
            default -> throw new Unsupported("changes, converts or chooses a pointer");
        };
    }

    /** The place for a pointer variable that keeps this value. */
    Place fixedPointer(String name, Node value) {
        Place place = pointer(value);
        List<Place.Step> steps = place.steps();
        // People walk on from &a[0][0] or &a[i][j] into other rows, which subscripts within their bounds cannot say.
        if (steps.size() > 1
                && steps.getLast() instanceof Place.Index(Expr column, String array)
                && array != null
                && !(steps.get(steps.size() - 2) instanceof Place.Field)) {
            boolean movingRow = steps.get(steps.size() - 2) instanceof Place.Index row && !(row.value() instanceof Int);
            if (!movingRow || !Exprs.isConstant(column, 0)) {
                throw new Unsupported("makes a pointer that may cross the rows of " + place.root().name);
            }
        }
        return place.map(subscript -> state.frozen(name + "_at", subscript));
    }
}
