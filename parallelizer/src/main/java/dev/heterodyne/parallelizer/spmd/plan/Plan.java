package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.spmd.mapping.Axis;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A whole program's plan.
 *
 * @param instances all that can be run, each after its callees
 * @param passed the instances whose names are passed as arguments
 * @param axes in the order of their numbers, from 1
 * @param replicated why arrays that have a mapping are not distributed
 * @param remarks how the loop at a place is run
 */
public record Plan(
        Program program,
        Instance main,
        List<Instance> instances,
        Set<Instance> passed,
        CommonArrays commons,
        List<Axis> axes,
        Map<Symbol, String> replicated,
        Map<Place, String> remarks) {
    /** The number by which the support routines know an axis. */
    public int number(Axis axis) {
        if (!axes.contains(axis)) {
            axes.add(axis);
        }
        return axes.indexOf(axis) + 1;
    }
}
