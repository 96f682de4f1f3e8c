/** Where HPF's directives put the elements of arrays. */
@NullMarked
package dev.heterodyne.parallelizer.spmd.mapping;

import org.jspecify.annotations.NullMarked;
