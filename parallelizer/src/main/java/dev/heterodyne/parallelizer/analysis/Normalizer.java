package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Jumps;
import dev.heterodyne.parallelizer.loop.Site;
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
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Brings subscripts, bounds and conditions into terms of loop indices: substitutes integer scalars forward, and gives
 * induction variables their closed forms.
 */
public final class Normalizer {
    private static final int LARGEST_VALUE = 48;
    /** Each level of a nest runs its body once more on trial, which doubles the work. */
    private static final int DEEPEST_TRIAL = 5;

    private final Map<Site, Scope> scopes = new HashMap<>();
    private final Map<Site, List<Verdict.Induction>> inductions = new HashMap<>();
    private final Set<Variable> starts = new HashSet<>();
    private final Set<String> backwardTargets = new HashSet<>();
    private Map<String, Scope> arriving = new HashMap<>();
    private int trials;
    /** Null where control cannot arrive. */
    private @Nullable Scope scope;

    private Normalizer(List<Stmt> block, Scope entry) {
        Set<String> passed = new HashSet<>();
        for (Stmt statement : Stmts.all(block)) {
            if (statement instanceof Label label) {
                passed.add(label.name());
            } else if (statement instanceof Goto jump && passed.contains(jump.label())) {
                backwardTargets.add(jump.label());
            }
        }
        scope = entry;
    }

    /** Equivalent statements, and the induction variables of their loops. */
    public record Normalized(List<Stmt> block, Map<Site, List<Verdict.Induction>> inductions) {}

    /** The block must have no label that is reached from outside it. */
    public static Normalized normalize(List<Stmt> block, Scope entry, Set<Variable> liveAtEnd) {
        List<Stmt> structured = Jumps.structure(block);
        var normalizer = new Normalizer(structured, entry);
        return new Normalized(withoutDeadAssignments(normalizer.block(structured), liveAtEnd), normalizer.inductions);
    }

    /** What is known before each statement of a procedure, in terms of its own variables. */
    static Function<Site, Scope> scopes(List<Stmt> body) {
        var normalizer = new Normalizer(body, Scope.EMPTY);
        normalizer.block(body);
        return site -> {
            Scope known = normalizer.scopes.getOrDefault(site, Scope.EMPTY).forget(normalizer.starts::contains);
            // A scalar is simpler than the element that it was loaded from.
            return known.forget(variable -> !variable.isScalar());
        };
    }

    private Scope here() {
        return scope == null ? Scope.EMPTY : scope;
    }

    private List<Stmt> block(List<Stmt> block) {
        List<Stmt> result = new ArrayList<>();
        for (Stmt statement : block) {
            if (trials == 0) {
                scopes.put(statement.site(), here());
            }
            switch (statement) {
                case Assign assign -> result.add(assign(assign));
                case If choice -> result.add(choice(choice));
                case Loop loop -> loop(loop, result);
                case While loop -> {
                    Scope throughout = here().across(List.of(loop));
                    scope = throughout;
                    result.add(new While(loop.site(), substituted(loop.condition()), block(loop.body())));
                    scope = throughout;
                }
                case Goto jump -> {
                    arriving.merge(jump.label(), here(), Scope::meet);
                    scope = null;
                    result.add(jump);
                }
                case Label label -> {
                    scope = backwardTargets.contains(label.name())
                            ? Scope.EMPTY
                            : meet(scope, arriving.get(label.name()));
                    result.add(label);
                }
                case Opaque opaque -> {
                    result.add(Stmts.mapOwn(opaque, this::inSubscripts, this::element));
                    scope = here().across(List.of(opaque));
                }
            }
        }
        return result;
    }

    private static @Nullable Scope meet(@Nullable Scope one, @Nullable Scope other) {
        return one == null ? other : other == null ? one : one.meet(other);
    }

    private Expr substituted(Expr value) {
        return Exprs.substitute(value, here().values());
    }

    private Ref element(Ref ref) {
        return Exprs.mapSubscripts(ref, this::substitutedSubscript);
    }

    private Expr substitutedSubscript(Expr subscript) {
        Expr value = substituted(subscript);
        return value.equals(subscript) ? subscript : Exprs.tidy(value);
    }

    private Expr inSubscripts(Expr value) {
        return value instanceof Ref ref ? element(ref) : Exprs.mapOperands(value, this::inSubscripts);
    }

    private static boolean isFollowed(Variable variable) {
        return variable.isScalar() && variable.type().isInteger() && variable.storage() != Variable.Storage.POINTED;
    }

    private Assign assign(Assign assign) {
        Variable target = assign.target().variable();
        Expr value = target.type().isInteger() ? substituted(assign.value()) : inSubscripts(assign.value());
        var result = new Assign(assign.site(), element(assign.target()), value);
        scope = here().across(List.of(assign));
        Predicate<Variable> changed = Stmts.changedBy(List.of(assign)).or(target::mayPointInto);
        if (isFollowed(target) && isPlain(value) && Exprs.isInvariant(value, changed)) {
            boolean exact = value.type() == Type.I32 && target.type() == Type.I32 && IslText.isSigned(value);
            scope = here().with(target, exact ? Exprs.tidy(value) : Exprs.cast(value, target.type()));
        }
        return result;
    }

    /** Whether a value is cheap enough to compute again wherever it is used. */
    private static boolean isPlain(Expr value) {
        return Exprs.size(value) <= LARGEST_VALUE
                && !Exprs.contains(value, part -> part.type().isFloat());
    }

    private If choice(If choice) {
        Expr condition = substituted(choice.condition());
        Scope before = here();
        scope = before.assuming(condition);
        List<Stmt> then = block(choice.then());
        Scope afterThen = scope;
        scope = before.assuming(Exprs.not(condition));
        List<Stmt> otherwise = block(choice.otherwise());
        scope = meet(afterThen, scope);
        return new If(choice.site(), condition, then, otherwise);
    }

    private void loop(Loop written, List<Stmt> result) {
        // Bounds that the body does not change can be evaluated again, as C does.
        Scope before = here();
        Scope after = before.across(List.of(written));
        scope = after;
        var loop = new Loop(
                written.site(),
                written.index(),
                substitutedSubscript(written.first()),
                substitutedSubscript(written.last()),
                substitutedSubscript(written.step()),
                written.body());
        scope = before;
        List<Verdict.Induction> found = findInductions(loop);
        inductions.put(loop.site(), found);
        if (!found.isEmpty() && !(loop.step() instanceof Int)) {
            counted(loop, result);
            return;
        }
        List<Stmt> body = new ArrayList<>();
        List<Assign> finals = new ArrayList<>();
        for (Verdict.Induction induction : found) {
            Ref variable = Ref.of(induction.variable());
            Ref start = Ref.of(start(induction.variable()));
            result.add(assign(new Assign(helperSite(loop), start, variable)));
            Expr iteration = Exprs.divide(Exprs.subtract(Ref.of(loop.index()), loop.first()), loop.step());
            body.add(closedForm(loop, induction, start, iteration));
            finals.add(closedForm(loop, induction, start, Exprs.max(Exprs.trips(loop), Exprs.ZERO)));
        }
        body.addAll(loop.body());
        after = here().across(List.of(loop));
        scope = here().inside(loop);
        result.add(loop.with(block(body)));
        scope = after;
        finals.forEach(assignment -> result.add(assign(assignment)));
    }

    /** Counts a loop's iterations, whose number would otherwise be the index divided by something unknown. */
    private void counted(Loop loop, List<Stmt> result) {
        Ref index = Ref.of(loop.index());
        Variable turn = Variable.local(
                loop.index().name() + "_turn", Exprs.signed(index).type());
        starts.add(turn);
        List<Stmt> body = new ArrayList<>(loop.body());
        body.addFirst(new Assign(helperSite(loop), index, Exprs.cast(Exprs.indexAt(loop, Ref.of(turn)), index.type())));
        loop(new Loop(loop.site(), turn, Exprs.ZERO, Exprs.add(Exprs.trips(loop), -1), Exprs.ONE, body), result);
        result.add(assign(new Assign(helperSite(loop), index, Exprs.cast(Exprs.indexAfter(loop), index.type()))));
    }

    private Variable start(Variable variable) {
        Variable start = Variable.local(variable.name() + "_start", variable.type());
        starts.add(start);
        return start;
    }

    private static Site helperSite(Loop loop) {
        return new Site(loop.site().line(), null);
    }

    private static Assign closedForm(Loop loop, Verdict.Induction induction, Ref start, Expr iterations) {
        Type type = induction.variable().type();
        Expr value = Exprs.add(start, Exprs.multiply(induction.step(), Exprs.cast(iterations, type)));
        return new Assign(helperSite(loop), Ref.of(induction.variable()), Exprs.cast(value, type));
    }

    /** Runs the body once from symbolic values, and looks for those that come out raised by an invariant. */
    private List<Verdict.Induction> findInductions(Loop loop) {
        Predicate<Variable> changed = Stmts.changedBy(List.of(loop));
        if (trials >= DEEPEST_TRIAL
                || Stmts.escapingJump(loop.body()) != null
                || Stmts.written(loop.body()).contains(loop.index())
                || !Stmts.evaluated(loop).stream().allMatch(bound -> Exprs.isInvariant(bound, changed))) {
            return List.of();
        }
        Map<Variable, Variable> candidates = new LinkedHashMap<>();
        for (Variable variable : Liveness.exposed(loop.body())) {
            // Narrow integers wrap around in earnest.
            if (isFollowed(variable)
                    && !variable.isOverlaid()
                    && variable.type().bytes() >= Integer.BYTES
                    && changed.test(variable)
                    && variable != loop.index()) {
                candidates.put(variable, start(variable));
            }
        }
        if (candidates.isEmpty()) {
            return List.of();
        }
        Map<Variable, Expr> atEnd = trial(loop, candidates);
        List<Verdict.Induction> found = new ArrayList<>();
        candidates.forEach((variable, start) -> {
            Expr end = atEnd.get(variable);
            Expr step = end == null ? null : Exprs.subtract(end, Ref.of(start));
            if (step != null
                    && !Exprs.mayFault(step)
                    && Exprs.isInvariant(step, changed.or(candidates::containsValue))) {
                found.add(new Verdict.Induction(variable, step));
            }
        });
        return found;
    }

    private Map<Variable, Expr> trial(Loop loop, Map<Variable, Variable> symbols) {
        Scope before = scope;
        Map<String, Scope> waiting = arriving;
        arriving = new HashMap<>();
        scope = here().inside(loop);
        symbols.forEach((variable, symbol) -> scope = here().with(variable, Ref.of(symbol)));
        trials++;
        block(loop.body());
        trials--;
        Map<Variable, Expr> atEnd = here().values();
        scope = before;
        arriving = waiting;
        return atEnd;
    }

    private static List<Stmt> withoutDeadAssignments(List<Stmt> block, Set<Variable> liveAtEnd) {
        List<Stmt> current = block;
        for (int size = Integer.MAX_VALUE; Stmts.all(current).size() < size; ) {
            size = Stmts.all(current).size();
            current = withoutDead(current, Liveness.of(current, liveAtEnd));
        }
        return current;
    }

    private static List<Stmt> withoutDead(List<Stmt> block, Liveness liveness) {
        return block.stream()
                .filter(statement -> !(statement instanceof Assign assign
                        && isFollowed(assign.target().variable())
                        && !assign.target().variable().isOverlaid()
                        && !liveness.isLiveAfter(assign, assign.target().variable())))
                .map(statement -> Stmts.mapBlocks(statement, inner -> withoutDead(inner, liveness)))
                .toList();
    }
}
