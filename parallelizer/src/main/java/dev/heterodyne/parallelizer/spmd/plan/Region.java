package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.flow.Effects;
import dev.heterodyne.parallelizer.fortran.flow.Linear;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.spmd.mapping.Axis;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement, most often a loop nest, whose work the nodes divide: the owner of an element computes it. All the data that
 * a node lacks reaches it beforehand. The maps of statements are by identity.
 *
 * @param shares where the set of nodes that run the code gets smaller
 * @param reductions by the statement after which they are combined
 * @param counted the updates of sums and products, each with the axes that select its nodes; of the nodes that then
 *     remain, only one may make it
 * @param schedules in the order in which they must be made
 */
public record Region(
        Stmt statement,
        Map<Symbol, Layout> layouts,
        IdentityHashMap<Stmt, Share> shares,
        IdentityHashMap<Stmt, List<Reduction>> reductions,
        IdentityHashMap<Stmt, Set<Axis>> counted,
        List<Shift> shifts,
        List<Fetch> fetches,
        List<Schedule> schedules,
        @Nullable Pipeline pipeline,
        Map<Effects.Invocation, Instance> callees)
        implements Step {
    /** The nodes that own a position of an axis. */
    public record Owner(Axis axis, Linear position) {}

    /**
     * Which nodes run a statement.
     *
     * @param guards only these owners run the statement
     * @param partition each iteration of the loop is run by this owner, whose position follows the counter
     * @param dealt whether the loop touches no distributed data, and the nodes simply take turns at its iterations
     * @param results scalars that all nodes need afterwards, from the node that ran the last of the statement
     * @param keepsCounter whether the counter's value after the loop is needed
     */
    public record Share(
            List<Owner> guards, @Nullable Owner partition, boolean dealt, List<Symbol> results, boolean keepsCounter) {
        public boolean dividesLoop() {
            return partition != null || dealt;
        }
    }

    /** An element that a statement reads. Statements are compared by identity. */
    public record Read(Stmt statement, Expr.Element element) {
        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(@Nullable Object other) {
            return other instanceof Read read && read.statement == statement && read.element.equals(element);
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(statement) * 31 + element.hashCode();
        }
    }

    /** Fills the part of an array's overlap areas that is in the box, so wide below and above in each dimension. */
    public record Shift(Symbol array, Box box, List<Integer> below, List<Integer> above) {}

    /** Copies a box for some reads: the same box to all nodes, or to each its own. */
    public record Fetch(Symbol array, Box box, boolean personal, List<Read> reads) {}

    /**
     * Reads whose subscripts only a trial run can tell.
     *
     * @param executed the statements that this run, the inspector, must execute
     * @param needs the schedules whose values it uses
     * @param inputs the variables on which its outcome depends
     */
    public record Schedule(
            Symbol array, List<Read> reads, Set<Stmt> executed, List<Schedule> needs, List<Symbol> inputs) {}

    /**
     * The loop needs values that the node before computes, so the nodes run it one after the other.
     *
     * @param strip where the inner loop is cut into strips, so that they overlap: the first iteration of a strip
     */
    public record Pipeline(List<Stage> stages, @Nullable Symbol strip) {
        /** A longer strip starts the last node later, and a shorter one sends more messages. */
        public static final int STRIP = 16;
    }

    /** An array that a pipeline passes on. The reach is how far back the loop reads; negative if it runs downwards. */
    public record Stage(Symbol array, Box box, int dimension, int reach) {}

    public boolean dividesLoop() {
        return shares.entrySet().stream()
                .anyMatch(share -> share.getValue().dividesLoop()
                        || (share.getKey() instanceof Stmt.Do
                                && !share.getValue().guards().isEmpty()));
    }
}
