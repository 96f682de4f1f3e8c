package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.analysis.Liveness;
import dev.heterodyne.parallelizer.analysis.Verdict;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmt.Opaque;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Statements that run on the device: a perfect nest of parallel loops, or with no levels a single work-item's job.
 *
 * @param body what is inside the innermost level
 * @param lastValues scalars whose last assigned values go back to the host
 * @param privateArrays those of which each work-item has its own copy
 */
record Kernel(
        int line,
        List<Level> levels,
        List<Stmt> body,
        List<Verdict.Reduction> reductions,
        List<Variable> lastValues,
        List<Verdict.Private> privateArrays) {
    /** Larger private arrays go in global memory: a CPU device keeps a whole group's on one stack. */
    private static final long MOST_PRIVATE_BYTES = 4096;

    /**
     * @param axis the work-item dimension, or -1 if each work-item runs the whole loop
     * @param size at least the number of iterations, in terms that the host can evaluate
     */
    record Level(Loop loop, int axis, Expr size) {}

    static @Nullable Kernel of(Stmt statement) {
        return statement.site().syntax() instanceof Kernel kernel ? kernel : null;
    }

    static List<Kernel> all(List<Stmt> plan) {
        return Stmts.all(plan).stream().map(Kernel::of).filter(Objects::nonNull).toList();
    }

    boolean isParallel() {
        return !levels.isEmpty();
    }

    List<Stmt> nest() {
        return levels.isEmpty() ? body : List.of(levels.getFirst().loop());
    }

    /** The statement that stands for the launch among the host's statements. */
    Opaque launch() {
        List<Ref> reads =
                Stream.concat(inputs().stream(), arrays().stream()).map(Ref::of).toList();
        return new Opaque(
                new Site(line, this),
                "the launch",
                reads,
                results().stream().map(Ref::of).toList(),
                null);
    }

    /** The scalars whose values the host passes. */
    List<Variable> inputs() {
        return Liveness.of(nest(), isParallel() ? List.of() : lastValues).atEntry().stream()
                .filter(Variable::isScalar)
                .toList();
    }

    /** The arrays in global memory. */
    List<Variable> arrays() {
        return Stmts.mentioned(nest()).stream()
                .filter(variable -> !variable.isScalar() && !isInPrivateMemory(variable))
                .toList();
    }

    List<Variable> results() {
        List<Variable> results = new ArrayList<>(lastValues);
        for (Verdict.Reduction reduction : reductions) {
            results.add(reduction.target().variable());
            results.addAll(reduction.companions());
        }
        return results;
    }

    /** The results for which the host needs to know whether a work-item assigned them. */
    List<Variable> flagged() {
        Stream<Variable> reduced = reductions.stream()
                .filter(reduction -> !reduction.companions().isEmpty()
                        || reduction.operator() == Operator.AND
                        || reduction.operator() == Operator.OR)
                .map(reduction -> reduction.target().variable());
        return isParallel() ? Stream.concat(lastValues.stream(), reduced).toList() : List.of();
    }

    /** Whether the results depend on the order of the iterations, so that each work-item takes a run of them. */
    boolean isOrdered() {
        return !lastValues.isEmpty()
                || reductions.stream()
                        .anyMatch(reduction -> !reduction.companions().isEmpty());
    }

    /** Whether memory is spent on each work-item, so that there are fewer of them than iterations. */
    boolean isLimited() {
        return isParallel() && (!results().isEmpty() || !copied().isEmpty());
    }

    /** The private arrays whose copies are in global memory. */
    List<Verdict.Private> copied() {
        return privateArrays.stream().filter(copy -> !fitsPrivateMemory(copy)).toList();
    }

    boolean isInPrivateMemory(Variable array) {
        return privateArrays.stream().anyMatch(copy -> copy.variable() == array && fitsPrivateMemory(copy));
    }

    static boolean fitsPrivateMemory(Verdict.Private copy) {
        double bytes = copy.variable().type().bytes();
        for (Variable.Dimension dimension : copy.variable().dimensions()) {
            bytes *= dimension.upper() instanceof Int upper ? (double) upper.value() + 1 : Double.POSITIVE_INFINITY;
        }
        return !copy.first() && copy.last() == Verdict.Last.UNUSED && bytes <= MOST_PRIVATE_BYTES;
    }
}
