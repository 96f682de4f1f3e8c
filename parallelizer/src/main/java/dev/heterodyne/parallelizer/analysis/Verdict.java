package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.List;

/**
 * What the analysis found of one loop. The lists hold for a loop that is {@link Status#PARALLEL}.
 *
 * @param reason the tests that decided, or the dependence that blocks the loop
 * @param conditions what must hold on entry to the loop; only a guarded analysis gives any
 */
public record Verdict(
        Site site,
        Status status,
        String reason,
        List<Private> privates,
        List<Reduction> reductions,
        List<Induction> inductions,
        List<Expr> conditions) {
    /** In the reason for a restructured loop, what comes before the dependence that it has without that. */
    public static final String AS_IT_STANDS = "; as it stands, ";

    public enum Status {
        /** Its iterations may run in any order, given the private variables, reductions and inductions. */
        PARALLEL,
        /** Not as it stands, but some of its statements are once the loop is distributed or split. */
        RESTRUCTURED,
        SEQUENTIAL
    }

    /** Which value a private variable must have after the loop. */
    public enum Last {
        /** None: it is not read again. */
        UNUSED,
        /** That of the last iteration, since all write the same elements. */
        FINAL_ITERATION,
        /** That of the last iteration that assigns it. Only a scalar can be so. */
        LAST_ASSIGNMENT
    }

    /**
     * A variable of which each iteration has its own copy.
     *
     * @param first whether iterations read elements that none writes, so that a copy starts from the original
     */
    public record Private(Variable variable, boolean first, Last last) {}

    /**
     * Updates whose order does not matter.
     *
     * @param target a scalar, or an element that is the same in all iterations
     * @param companions scalars that are assigned whenever a minimum or maximum is, such as its position
     * @param lastWins whether a tie takes the companions of the later iteration
     */
    public record Reduction(Ref target, Operator operator, List<Variable> companions, boolean lastWins) {}

    /** A scalar that each iteration raises by the same step. */
    public record Induction(Variable variable, Expr step) {}

    public static Verdict sequential(Site site, String reason) {
        return new Verdict(site, Status.SEQUENTIAL, reason, List.of(), List.of(), List.of(), List.of());
    }

    public boolean isParallel() {
        return status == Status.PARALLEL;
    }
}
