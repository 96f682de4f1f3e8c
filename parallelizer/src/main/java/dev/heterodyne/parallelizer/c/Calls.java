package dev.heterodyne.parallelizer.c;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Intrinsic;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Jumps;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Opaque;
import dev.heterodyne.parallelizer.loop.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lowers calls. What a function of the file reads and writes is found by putting its body in the call's place. */
final class Calls {
    /** Of clang's nodes, for each function. */
    private static final int MOST_INLINED = 30_000;

    private static final int LARGEST_COPIED = 12;
    private static final Set<String> MATH = Set.of(
            "acos",
            "acosh",
            "asin",
            "asinh",
            "atan",
            "atan2",
            "atanh",
            "cbrt",
            "ceil",
            "copysign",
            "cos",
            "cosh",
            "erf",
            "erfc",
            "exp",
            "exp2",
            "expm1",
            "fabs",
            "fdim",
            "floor",
            "fma",
            "fmax",
            "fmin",
            "fmod",
            "hypot",
            "log",
            "log10",
            "log1p",
            "log2",
            "pow",
            "remainder",
            "rint",
            "round",
            "sin",
            "sinh",
            "sqrt",
            "tan",
            "tanh",
            "tgamma",
            "trunc");
    private static final Set<String> ABSOLUTE = Set.of("abs", "labs", "llabs");
    private static final Set<String> INFINITE = Set.of("inf", "inff", "huge_val", "huge_valf");
    private static final Set<String> PRINTING = Set.of("printf", "fprintf", "puts", "fputs", "putchar", "fflush");

    private final Lowering state;
    private final ExpressionLowering expressions;

    Calls(Lowering state, ExpressionLowering expressions) {
        this.state = state;
        this.expressions = expressions;
    }

    /** The name of the function that is called, or the empty string for a call through a pointer. */
    private static String callee(Node call) {
        Node target = call.child(0).inner();
        Node named = target.is("ImplicitCastExpr") ? target.child(0).inner() : target;
        return named.get("referencedDecl.kind").equals("FunctionDecl") ? named.get("referencedDecl.name") : "";
    }

    private static List<Node> arguments(Node call) {
        return call.children.subList(1, call.children.size());
    }

    static boolean isPrinting(Program program, Node statement) {
        return statement.is("CallExpr")
                && PRINTING.contains(callee(statement))
                && program.function(callee(statement)) == null;
    }

    static boolean isMath(Program program, Node call) {
        return program.function(callee(call)) == null && MATH.contains(callee(call));
    }

    /** The result, or null if there is no scalar one. */
    @Nullable
    Expr call(Node call) {
        String name = callee(call);
        Node function = state.program.function(name);
        if (name.isEmpty()) {
            throw new Unsupported("calls through a pointer");
        }
        return function == null ? library(name, call) : inline(name, function, arguments(call));
    }

    private Expr library(String written, Node call) {
        String name = written.replace("__builtin_", "");
        Type type = Types.scalar(call.type());
        String generic = type == Type.F32 && name.endsWith("f") ? name.substring(0, name.length() - 1) : name;
        if (type != null && INFINITE.contains(name)) {
            return Arithmetic.real(Double.POSITIVE_INFINITY, type);
        }
        if (written.equals("__builtin_isnan")) {
            Expr value = expressions.value(call.child(1));
            return new Binary(Operator.NOT_EQUAL, value, value, Type.I32);
        }
        if (type == null || !(type.isFloat() ? MATH.contains(generic) : ABSOLUTE.contains(name))) {
            throw new Unsupported("calls " + written
                    + (PRINTING.contains(name) ? ", which does I/O" : ", whose effects are not known"));
        }
        List<Expr> values = arguments(call).stream()
                .map(argument -> Exprs.cast(expressions.value(argument), type))
                .toList();
        return new Intrinsic(type.isFloat() ? generic : "abs", values, type);
    }

    private @Nullable Expr inline(String name, Node function, List<Node> arguments) {
        Node body = Objects.requireNonNull(function.body());
        List<Node> parameters = function.parameters();
        if (state.loops.isEmpty()
                || state.frame.isInside(function)
                || parameters.size() != arguments.size()
                || !function.get("variadic").isEmpty()
                || !Program.isTame(body)) {
            throw new Unsupported("calls " + name + ", which is recursive or has an unusual form");
        }
        state.inlinedNodes += body.all().size();
        if (state.inlinedNodes > MOST_INLINED) {
            throw new Unsupported(
                    "calls " + name + ", past the limit on the size of the functions that are looked into");
        }
        var frame = new Frame(function, state.program.uses(function), state.frame);
        List<Runnable> copies = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            bind(frame, parameters.get(i), arguments.get(i), isFormula(body), copies);
        }
        Frame caller = state.frame;
        Names names = state.names;
        int line = state.line;
        state.frame = frame;
        try {
            copies.forEach(Runnable::run);
            return isFormula(body) ? expressions.value(body.child(0).child(0)) : run(name, body);
        } catch (Unsupported e) {
            throw new Unsupported("calls " + name + ", which " + e.getMessage());
        } finally {
            state.frame = caller;
            state.names = names;
            state.line = line;
        }
    }

    /** Whether a function only returns an expression that changes nothing. */
    private boolean isFormula(Node body) {
        return body.children.size() == 1
                && body.child(0).is("ReturnStmt")
                && !body.child(0).children.isEmpty()
                && body.all().stream()
                        .noneMatch(node -> (node.is("CallExpr") && state.program.function(callee(node)) != null)
                                || node.is("CompoundAssignOperator")
                                || Set.of("=", "++", "--", "&").contains(node.get("opcode")));
    }

    private void bind(Frame frame, Node parameter, Node argument, boolean formula, List<Runnable> copies) {
        String id = parameter.get("id");
        if (Types.isPointer(parameter.type())) {
            Place place = frame.uses.isAssigned(id) ? null : expressions.fixedPointer(parameter.get("name"), argument);
            if (place == null) {
                throw new Unsupported(
                        "calls " + frame.function.get("name") + ", which changes the pointer " + parameter.get("name"));
            }
            frame.pointers.put(id, place);
            return;
        }
        Expr value = Arithmetic.convert(expressions.value(argument), parameter.type());
        // Copies of a large argument would grow with each level of calls.
        if (formula && Exprs.size(value) <= LARGEST_COPIED) {
            frame.values.put(id, value);
        } else {
            copies.add(
                    () -> state.assign(state.variables.ref(new Place(state.declare(parameter)), value.type()), value));
        }
    }

    private @Nullable Expr run(String name, Node body) {
        Optional<Node> returning = body.all().stream()
                .filter(node -> node.is("ReturnStmt") && !node.children.isEmpty())
                .findFirst();
        Ref result = returning
                .map(node -> state.temporary(
                        name + "_result", Types.require(node.child(0).type())))
                .orElse(null);
        state.frame.result = result;
        List<Stmt> inlined = Jumps.structure(state.capture(() -> new StatementLowering(state).body(body)));
        Opaque obstacle = Lowering.firstObstacle(inlined);
        if (obstacle != null) {
            throw new Unsupported("at line " + obstacle.site().line() + " " + obstacle.obstacle());
        }
        state.out.addAll(inlined);
        return result;
    }
}
