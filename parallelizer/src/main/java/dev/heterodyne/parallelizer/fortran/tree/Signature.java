package dev.heterodyne.parallelizer.fortran.tree;

import java.util.List;

/** The name and dummy arguments of a unit or an entry. A dummy named {@code *} stands for an alternate return. */
public record Signature(String name, List<Symbol> dummies) {
    public static final String ALTERNATE_RETURN = "*";
}
