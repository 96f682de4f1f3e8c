package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A unit as planned for one way of calling it. Compared by identity.
 *
 * <p>A distributed dummy arrives as the caller's part of the array. So does a distributed COMMON array, which the main
 * program owns and which is passed after the other arguments.
 */
public final class Instance {
    private final Unit unit;
    private final Map<Symbol, Layout> inherited;
    private final Map<Symbol, Layout> owned;
    private final List<Step> steps;

    Instance(Unit unit, Map<Symbol, Layout> inherited, Map<Symbol, Layout> owned, List<Step> steps) {
        this.unit = unit;
        this.inherited = inherited;
        this.owned = owned;
        this.steps = steps;
    }

    public Unit unit() {
        return unit;
    }

    /** The arrays that arrive distributed: dummies, then those of COMMON. */
    public Map<Symbol, Layout> inherited() {
        return inherited;
    }

    /** The distributed arrays that it allocates, in their first layouts. */
    public Map<Symbol, Layout> owned() {
        return owned;
    }

    public List<Step> steps() {
        return steps;
    }

    /** This and all that it calls, each after its callees. */
    public Set<Instance> reached() {
        Set<Instance> reached = new LinkedHashSet<>();
        reach(reached);
        return reached;
    }

    private void reach(Set<Instance> reached) {
        if (!reached.contains(this)) {
            Step.all(steps).forEach(step -> step.callees().values().forEach(callee -> callee.reach(reached)));
            reached.add(this);
        }
    }

    /** Whether all nodes must call it together. */
    public boolean dividesWork() {
        return reached().stream()
                .anyMatch(instance ->
                        !instance.owned.isEmpty() || Step.all(instance.steps).anyMatch(Region.class::isInstance));
    }
}
