package dev.heterodyne.parallelizer.fortran.tree;

import java.util.List;

/** One list of a DATA statement: variables, elements, substrings and implied DOs, and the constants for them. */
public record Data(Place place, List<Expr> targets, List<Value> values) {
    public record Value(long repeat, Expr constant) {}
}
