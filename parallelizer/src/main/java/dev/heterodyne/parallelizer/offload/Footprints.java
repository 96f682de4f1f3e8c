package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.c.Home;
import dev.heterodyne.parallelizer.c.Variables;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Expr.Select;
import dev.heterodyne.parallelizer.loop.Expr.Unary;
import dev.heterodyne.parallelizer.loop.ExprText;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Procedure;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Assign;
import dev.heterodyne.parallelizer.loop.Stmt.Goto;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Stmt.Label;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmt.Opaque;
import dev.heterodyne.parallelizer.loop.Stmt.While;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out which parts of its arrays a row of statements reads and writes, as code for the host to run beforehand.
 * That code repeats the row's loops and conditions as far as they depend on nothing that the row computes.
 */
final class Footprints {
    private static final int LARGEST_VALUE = 64;

    private final Variables variables;
    private final List<Touch> touches = new ArrayList<>();
    private final Map<Variable, Variable> shadows = new HashMap<>();
    private final Set<String> pendingLabels = new HashSet<>();
    /** What the row may have assigned so far, and those of the values that are known in terms of its start. */
    private final Set<Variable> changed = new HashSet<>();

    private final Map<Variable, Expr> values = new HashMap<>();
    private final List<Stmt> around = new ArrayList<>();
    /** The indices of loops that a jump may end early. */
    private final Set<Variable> interrupted = new HashSet<>();

    private int doubts;

    private Footprints(Variables variables) {
        this.variables = variables;
    }

    /** @param also elements with constant subscripts that are read and written in any case */
    static List<Touch> of(List<Stmt> row, Set<Ref> also, Variables variables) {
        var footprints = new Footprints(variables);
        also.forEach(element -> footprints.touch(element, true));
        footprints.block(row);
        return footprints.touches;
    }

    private boolean isSure(List<Expr> parts) {
        return doubts == 0
                && pendingLabels.isEmpty()
                && Stream.concat(parts.stream(), around.stream().flatMap(frame -> Stmts.evaluated(frame).stream()))
                        .noneMatch(part -> Exprs.mentions(part, interrupted::contains));
    }

    /** A value in terms of the row's start, or null if the host cannot safely compute it then. */
    private @Nullable Expr known(Expr value) {
        if (!Exprs.isInvariant(value, variable -> changed.contains(variable) && !values.containsKey(variable))) {
            return null;
        }
        Expr known = Exprs.substitute(value, values);
        return isSure(List.of(known)) || !Exprs.mayFault(known) ? known : null;
    }

    private void forget(Collection<Variable> assigned) {
        changed.addAll(assigned);
        values.keySet().removeAll(assigned);
    }

    private void block(List<Stmt> block) {
        for (Stmt statement : block) {
            if (!(statement instanceof While) && Swaps.of(statement) == null) {
                Stmts.evaluated(statement).forEach(this::reads);
            }
            switch (statement) {
                case Assign assign -> assign(assign);
                case If choice -> choice(choice);
                case Loop loop -> loop(loop);
                case While loop ->
                    under(loop.condition(), () -> {
                        forget(Stmts.written(loop.body()));
                        block(loop.body());
                        forget(Stmts.written(loop.body()));
                    });
                case Goto jump -> pendingLabels.add(jump.label());
                case Label label -> pendingLabels.remove(label.name());
                case Opaque _ -> {}
            }
            if (statement instanceof While loop) {
                reads(loop.condition());
            }
        }
    }

    private void assign(Assign assign) {
        Variable target = assign.target().variable();
        if (!target.isScalar()) {
            touch(assign.target(), true);
        }
        // What a jump may skip is not known where the jump lands.
        Expr value = target.isScalar() && target.type().isInteger() && pendingLabels.isEmpty()
                ? known(assign.value())
                : null;
        forget(List.of(target));
        if (value != null) {
            remember(target, value);
        }
    }

    private void remember(Variable scalar, Expr value) {
        if (Exprs.size(value) <= LARGEST_VALUE) {
            values.put(scalar, value);
        }
    }

    private void choice(If choice) {
        Map<Variable, Expr> before = new HashMap<>(values);
        Set<Variable> changedBefore = new HashSet<>(changed);
        Expr condition = known(choice.condition());
        under(choice.condition(), () -> block(choice.then()));
        Map<Variable, Expr> afterThen = new HashMap<>(values);
        values.clear();
        values.putAll(before);
        changed.retainAll(changedBefore);
        under(Exprs.not(choice.condition()), () -> block(choice.otherwise()));
        Map<Variable, Expr> afterOtherwise = new HashMap<>(values);
        for (Variable variable : Stmts.written(List.of(choice))) {
            forget(List.of(variable));
            Expr one = afterThen.get(variable);
            Expr other = afterOtherwise.get(variable);
            if (condition != null && one != null && other != null && !Stmts.hasJumps(List.of(choice))) {
                remember(variable, new Select(condition, one, other, variable.type()));
            }
        }
    }

    private void under(Expr condition, Runnable action) {
        int depth = around.size();
        int doubtsBefore = doubts;
        for (Expr part : conjuncts(condition, true)) {
            Expr known = known(part);
            if (known == null) {
                doubts++;
            } else {
                around.add(Touch.guard(known));
            }
        }
        action.run();
        around.subList(depth, around.size()).clear();
        doubts = doubtsBefore;
    }

    private static List<Expr> conjuncts(Expr condition, boolean holds) {
        if (condition instanceof Unary unary && unary.operator() == Operator.NOT) {
            return conjuncts(unary.operand(), !holds);
        }
        if (condition instanceof Binary(Operator operator, Expr left, Expr right, Type type)) {
            if (operator == (holds ? Operator.AND : Operator.OR)) {
                return Stream.concat(conjuncts(left, holds).stream(), conjuncts(right, holds).stream())
                        .toList();
            }
            if (!holds && operator.isComparison() && left.type().isInteger()) {
                return List.of(new Binary(opposite(operator), left, right, type));
            }
        }
        return List.of(holds ? condition : Exprs.not(condition));
    }

    private static Operator opposite(Operator comparison) {
        return switch (comparison) {
            case LESS -> Operator.GREATER_EQUAL;
            case LESS_EQUAL -> Operator.GREATER;
            case GREATER -> Operator.LESS_EQUAL;
            case GREATER_EQUAL -> Operator.LESS;
            case EQUAL -> Operator.NOT_EQUAL;
            default -> Operator.EQUAL;
        };
    }

    private void loop(Loop loop) {
        Expr first = known(loop.first());
        Expr last = known(loop.last());
        Expr step = known(loop.step());
        Set<Variable> written = Stmts.written(List.of(loop));
        forget(written);
        if (first == null || last == null || step == null || Exprs.sign(step) == 0) {
            doubts++;
            block(loop.body());
            doubts--;
        } else {
            Variable shadow = shadows.computeIfAbsent(
                    loop.index(),
                    index -> Variable.local(
                            index.name(), Exprs.signed(Ref.of(index)).type()));
            values.put(loop.index(), Ref.of(shadow));
            if (Stmts.escapingJump(loop.body()) != null) {
                interrupted.add(shadow);
            }
            around.add(new Loop(Touch.SITE, shadow, Exprs.tidy(first), Exprs.tidy(last), step, List.of()));
            block(loop.body());
            around.removeLast();
            interrupted.remove(shadow);
        }
        forget(written);
    }

    private void reads(Expr value) {
        if (value instanceof Select select) {
            reads(select.condition());
            under(select.condition(), () -> reads(select.then()));
            under(Exprs.not(select.condition()), () -> reads(select.otherwise()));
        } else if (value instanceof Binary binary
                && (binary.operator() == Operator.AND || binary.operator() == Operator.OR)) {
            reads(binary.left());
            under(
                    binary.operator() == Operator.AND ? binary.left() : Exprs.not(binary.left()),
                    () -> reads(binary.right()));
        } else {
            Exprs.operands(value).forEach(this::reads);
            if (value instanceof Ref ref && !ref.variable().isScalar()) {
                touch(ref, false);
            }
        }
    }

    private void touch(Ref ref, boolean writes) {
        Home home = Objects.requireNonNull(variables.home(ref.variable()));
        boolean byRows = home.layout() == Home.Layout.ROWS;
        Touch touch = exact(ref, writes, home);
        touch = touch == null ? null : touch.collapsed(byRows);
        if (home.sized() && (touch == null || !touch.sure() || touch.hasLoops())) {
            touch = Touch.whole(ref.variable(), writes);
        }
        if (touch == null) {
            throw new Declined("the host cannot tell beforehand how much of " + ref.variable() + " is used, as in "
                    + new ExprText(Procedure.Language.C).of(ref));
        }
        for (int i = 0; i < touches.size(); i++) {
            Touch joined = touches.get(i).joined(touch, byRows);
            if (joined != null) {
                touches.set(i, joined);
                return;
            }
        }
        touches.add(touch);
    }

    private @Nullable Touch exact(Ref ref, boolean writes, Home home) {
        List<Expr> subscripts = new ArrayList<>();
        for (Expr subscript : ref.subscripts()) {
            Expr known = known(subscript);
            if (known == null) {
                return null;
            }
            subscripts.add(Exprs.tidy(known));
        }
        boolean sure = isSure(subscripts);
        List<Stmt> frames = new ArrayList<>(around);
        // Testing each element would take the host as long as the loop does, unless it has to read them anyway.
        if (subscripts.stream().noneMatch(subscript -> Exprs.mayFault(subscript))) {
            List<Stmt> cheap =
                    frames.stream().filter(frame -> !isDataTest(frame)).toList();
            List<Stmt> rest = cheap.subList(
                    (int) frames.stream().takeWhile(frame -> !isDataTest(frame)).count(), cheap.size());
            if (home.layout() == Home.Layout.BLOCK
                    && rest.stream()
                            .flatMap(frame -> Stmts.evaluated(frame).stream())
                            .noneMatch(v -> Exprs.mayFault(v))) {
                sure &= cheap.size() == frames.size();
                frames = cheap;
            }
        }
        List<Ref> element = List.of(new Ref(ref.variable(), subscripts));
        return new Touch(frames, ref.variable(), writes, sure, element, element);
    }

    private boolean isDataTest(Stmt frame) {
        return frame instanceof If guard
                && Exprs.contains(
                        guard.condition(),
                        part -> part instanceof Ref ref
                                && !ref.variable().isScalar()
                                && Exprs.mentions(ref, shadows::containsValue));
    }
}
