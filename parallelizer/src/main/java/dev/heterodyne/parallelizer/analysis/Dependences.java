package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmt.While;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the dependence tests on the accesses in one run of a loop. */
final class Dependences {
    private final Loop root;
    private final Scope scope;
    private final Predicate<Variable> changed;
    private final @Nullable Guards guards;
    private final Set<DependenceTest> used = EnumSet.noneOf(DependenceTest.class);
    private final Set<Expr> conditions = new LinkedHashSet<>();
    private boolean lastWasExact;

    /** @param guards null if no answer may rest on conditions that are checked at run time */
    Dependences(Loop root, Scope before, @Nullable Guards guards) {
        this.root = root;
        this.scope = before.across(List.of(root));
        this.changed = Stmts.changedBy(List.of(root));
        this.guards = guards;
    }

    /** The tests that have ruled something out so far. */
    Set<DependenceTest> used() {
        return used;
    }

    /** What the answers so far rest on. */
    Set<Expr> conditions() {
        return conditions;
    }

    /** Whether two accesses may meet, with these directions in their outer common loops. */
    boolean mayMeet(Access source, Access sink, List<Direction> directions) {
        return mayMeet(source, sink, directions, List.of());
    }

    private boolean mayMeet(Access source, Access sink, List<Direction> directions, List<Direction> order) {
        int depth = order.size();
        if (depth == directions.size()) {
            return !isRuledOut(new Problem(source, sink, order, scope, changed));
        }
        Direction direction = directions.get(depth);
        int sign = Exprs.sign(source.loops().get(depth).step());
        Direction reverse = switch (direction) {
            case BEFORE -> Direction.AFTER;
            case AFTER -> Direction.BEFORE;
            case SAME, ANY -> direction;
        };
        return (sign >= 0 && mayMeet(source, sink, directions, extended(order, direction)))
                || ((sign < 0 || (sign == 0 && reverse != direction))
                        && mayMeet(source, sink, directions, extended(order, reverse)));
    }

    private static List<Direction> extended(List<Direction> directions, Direction next) {
        return Stream.concat(directions.stream(), Stream.of(next)).toList();
    }

    private boolean isRuledOut(Problem problem) {
        if (tryAll(problem) || (problem.delinearize(null) && tryAll(problem))) {
            return true;
        }
        lastWasExact = problem.isExact();
        List<Expr> needed = new ArrayList<>();
        if (guards != null
                && problem.delinearize(needed)
                && needed.stream().allMatch(guards.checkable())
                && tryAll(problem)) {
            needed.removeIf(condition -> Exprs.isConstant(condition, 1));
            conditions.addAll(needed);
            return true;
        }
        return false;
    }

    private boolean tryAll(Problem problem) {
        for (DependenceTest test : DependenceTest.values()) {
            if (problem.isRuledOutBy(test)) {
                used.add(test);
                return true;
            }
        }
        return false;
    }

    /**
     * A dependence among accesses to one array that the root carries, a flow dependence if there is one.
     *
     * @param refined whether to find its directions in the inner loops too
     */
    @Nullable
    Dependence carried(List<Access> accesses, boolean refined) {
        for (Dependence.Kind kind : Dependence.Kind.values()) {
            for (Access source : accesses) {
                for (Access sink : accesses) {
                    if (kind(source, sink) == kind && mayMeet(source, sink, List.of(Direction.BEFORE))) {
                        if (!refined) {
                            return dependence(source, sink, List.of(Direction.BEFORE));
                        }
                        List<Dependence> found = new ArrayList<>();
                        refine(source, sink, List.of(Direction.BEFORE), found, 1);
                        if (!found.isEmpty()) {
                            return found.getFirst();
                        }
                    }
                }
            }
        }
        return null;
    }

    /** Every dependence between elements of one array, with each direction vector that it may have. */
    List<Dependence> all() {
        List<Dependence> found = new ArrayList<>();
        for (List<Access> accesses : Access.toWrittenArrays(root).values()) {
            for (Access source : accesses) {
                for (Access sink : accesses) {
                    if (kind(source, sink) != null) {
                        refine(source, sink, List.of(), found, Integer.MAX_VALUE);
                    }
                }
            }
        }
        return found;
    }

    private void refine(Access source, Access sink, List<Direction> prefix, List<Dependence> found, int most) {
        if (found.size() >= most || !mayMeet(source, sink, prefix)) {
            return;
        }
        boolean level = prefix.stream().allMatch(Direction.SAME::equals);
        boolean repeats = mayRepeat(source);
        if (prefix.size() < source.commonLoops(sink)) {
            for (Direction next : List.of(Direction.SAME, Direction.BEFORE, Direction.AFTER)) {
                if (next != Direction.AFTER || !level || (repeats && !prefix.isEmpty())) {
                    refine(source, sink, extended(prefix, next), found, most);
                }
            }
        } else if (!level || source.order() < sink.order() || repeats) {
            found.add(dependence(source, sink, prefix));
        }
    }

    private Dependence dependence(Access source, Access sink, List<Direction> directions) {
        Dependence.Kind kind = Objects.requireNonNull(kind(source, sink));
        return new Dependence(
                kind,
                source.statement().site(),
                source.ref(),
                sink.statement().site(),
                sink.ref(),
                directions,
                lastWasExact);
    }

    /** Whether an access may run more than once for the same values of the indices. */
    private boolean mayRepeat(Access access) {
        return access.path().stream().anyMatch(frame -> frame.statement() instanceof While)
                || Stmts.escapingJump(root.body()) != null;
    }

    static Dependence.@Nullable Kind kind(Access source, Access sink) {
        if (source.writes()) {
            return sink.writes() ? Dependence.Kind.OUTPUT : Dependence.Kind.FLOW;
        }
        return sink.writes() ? Dependence.Kind.ANTI : null;
    }
}
