package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.flow.Effects;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.spmd.mapping.Axis;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How one statement is run. All nodes reach every step, and hold the same values in all that is not distributed. */
public sealed interface Step permits Step.Replicated, Step.Define, Region {
    Stmt statement();

    /** The distributed arrays that the step itself uses, each in the layout that it needs. */
    Map<Symbol, Layout> layouts();

    /**
     * Every node runs the statement, on copies of the distributed data that it does not pass on to a callee.
     *
     * @param copies they stand in for their arrays in the bodies too, unless those have copies of their own
     * @param spansBodies whether the copies were made for the bodies as well as for the statement's own expressions
     */
    record Replicated(
            Stmt statement,
            Map<Symbol, Layout> layouts,
            List<Copy> copies,
            boolean spansBodies,
            Map<Effects.Invocation, Instance> callees,
            List<List<Step>> bodies)
            implements Step {}

    /** A box that stands in for all references to the array; or, if one element is given, a scalar for that. */
    record Copy(Symbol array, Box box, Expr.@Nullable Element element, boolean written) {}

    /** A directive gives irregular axes their vectors. Other remapping waits until an array is next used. */
    record Define(Stmt statement, List<Axis> axes) implements Step {
        @Override
        public Map<Symbol, Layout> layouts() {
            return Map.of();
        }
    }

    /** The steps and all inside them. */
    static Stream<Step> all(List<Step> steps) {
        return steps.stream()
                .flatMap(step -> step instanceof Replicated outer
                        ? Stream.concat(Stream.of(step), outer.bodies().stream().flatMap(Step::all))
                        : Stream.of(step));
    }

    default Map<Effects.Invocation, Instance> callees() {
        return Map.of();
    }
}
