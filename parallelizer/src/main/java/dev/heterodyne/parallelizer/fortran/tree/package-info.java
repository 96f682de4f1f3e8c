/** A Fortran program as a typed tree with symbol tables. Expressions and statements are immutable; units are not. */
@NullMarked
package dev.heterodyne.parallelizer.fortran.tree;

import org.jspecify.annotations.NullMarked;
