package dev.heterodyne.parallelizer.spmd.emit;

import dev.heterodyne.parallelizer.fortran.flow.Effects;
import dev.heterodyne.parallelizer.fortran.flow.Summary;
import dev.heterodyne.parallelizer.fortran.flow.SystemRoutine;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Intrinsic;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import dev.heterodyne.parallelizer.spmd.plan.Instance;
import dev.heterodyne.parallelizer.spmd.plan.Step;
import dev.heterodyne.parallelizer.spmd.plan.Support;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rewrites the expressions of one step: calls go to their instances, and distributed data to where it is. */
final class Calls {
    /** Gives what stands for a reference, or null if that stays; it may rewrite subscripts with {@code inner}. */
    interface References {
        @Nullable
        Expr replace(Expr reference, UnaryOperator<Expr> inner);
    }

    private final NodeProgram whole;
    private final Unit unit;
    private final Parts parts;
    private final Step step;

    Calls(NodeProgram whole, Unit unit, Parts parts, Step step) {
        this.whole = whole;
        this.unit = unit;
        this.parts = parts;
        this.step = step;
    }

    /** The statement's own expressions are rewritten, and not its bodies. */
    Stmt rewrite(Stmt statement, References references) {
        if (statement instanceof Stmt.Call call) {
            Effects.Invocation made = invoke(new Effects.Invocation(call.subroutine(), call.arguments()), references);
            return new Stmt.Call(call.place(), made.procedure(), made.arguments());
        }
        Stmt rewritten = statement.mapExpressions(value -> rewrite(value, references));
        return rewritten instanceof Stmt.Do loop ? new Stmt.Do(loop.place(), loop.control(), loop.body()) : rewritten;
    }

    Expr rewrite(Expr value, References references) {
        if (value instanceof Expr.FunctionCall call) {
            Effects.Invocation made = invoke(new Effects.Invocation(call.function(), call.arguments()), references);
            Expr result = new Expr.FunctionCall(made.procedure(), made.arguments());
            boolean clock = call.function().kind() == Symbol.Kind.EXTERNAL
                    && SystemRoutine.of(whole.plan().program(), call.function()) == SystemRoutine.EXTERNAL_STATE;
            if (clock && !call.type().isNumeric()) {
                throw call.function().place().error("the nodes would not agree on the value of " + call.function());
            }
            return clock ? Support.function(Support.typed("AGREED", call.type()), call.type(), result) : result;
        }
        if (value instanceof Expr.IntrinsicCall call && call.function() == Intrinsic.NUMBER_OF_PROCESSORS) {
            return Code.NODES;
        }
        UnaryOperator<Expr> inner = part -> rewrite(part, references);
        Expr replaced =
                value.variable() == null || value instanceof Expr.Substring ? null : references.replace(value, inner);
        return replaced != null ? replaced : value.mapChildren(inner);
    }

    private Effects.Invocation invoke(Effects.Invocation call, References references) {
        Instance callee = step.callees().get(call);
        List<Expr> arguments = new ArrayList<>();
        List<Symbol> dummies = callee == null || callee.inherited().isEmpty()
                ? List.of()
                : callee.unit().signature().dummies();
        for (Expr argument : call.arguments()) {
            boolean handedOver = callee != null
                    && !dummies.isEmpty()
                    && callee.inherited().containsKey(dummies.get(arguments.size()));
            arguments.add(
                    handedOver ? part(Objects.requireNonNull(argument.variable())) : rewrite(argument, references));
        }
        if (callee == null) {
            return new Effects.Invocation(call.procedure(), arguments);
        }
        callee.inherited().keySet().stream()
                .filter(array -> !array.isDummy())
                .forEach(common -> arguments.add(part(whole.plan().commons().in(unit, common))));
        String name = whole.name(callee);
        return new Effects.Invocation(
                name.equals(callee.unit().name())
                        ? call.procedure()
                        : new Symbol(
                                name,
                                Place.NOWHERE,
                                Symbol.Kind.EXTERNAL,
                                call.procedure().type()),
                arguments);
    }

    /** This node's part of an array that the step uses. */
    Expr part(Symbol array) {
        return Code.name(parts.storage(array, layout(array)));
    }

    Layout layout(Symbol array) {
        return Objects.requireNonNull(step.layouts().get(array));
    }

    /** Whether it would go unnoticed if only one node made the call. */
    boolean isQuiet(Effects.Invocation call) {
        Instance callee = step.callees().get(call);
        Summary summary = callee == null ? null : whole.plan().program().summary(callee.unit());
        return callee != null
                && summary != null
                && summary.obstacle() == null
                && summary.commonWrites().isEmpty()
                && summary.written().stream().noneMatch(Symbol::isDummy)
                && callee.inherited().isEmpty()
                && !callee.dividesWork();
    }
}
